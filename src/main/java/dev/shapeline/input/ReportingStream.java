package dev.shapeline.input;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/** Reports how much was read, and when a read is about to wait for a slow writer. */
final class ReportingStream extends FilterInputStream {
    /** A fast writer refills an emptied pipe within this time, and is no reason to let the workers run dry. */
    private static final long PATIENCE_NANOS = 1_000_000;

    private final Runnable beforeWait;
    private final LongConsumer afterRead;
    private final boolean pipe;

    ReportingStream(InputStream in, boolean pipe, Runnable beforeWait, LongConsumer afterRead) {
        super(in);
        this.pipe = pipe;
        this.beforeWait = beforeWait;
        this.afterRead = afterRead;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (pipe && in.available() == 0) {
            LockSupport.parkNanos(PATIENCE_NANOS);
            if (in.available() == 0) {
                beforeWait.run();
            }
        }
        int count = in.read(buffer, offset, length);
        afterRead.accept(Math.max(count, 0));
        return count;
    }
}
