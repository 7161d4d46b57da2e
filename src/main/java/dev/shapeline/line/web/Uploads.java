package dev.shapeline.line.web;

import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Bounds the request bodies that a server holds at once, so that no number of senders can fill its heap. */
public final class Uploads {
    public static final int LARGEST = 32 << 20;
    public static final int MOST_REQUESTS = 64;

    /** A stream is read in pieces and then joined, so the heap needs twice this. */
    private static final int MOST_BYTES = 48 << 20;

    private final Semaphore requests = new Semaphore(MOST_REQUESTS);
    private final Semaphore bytes = new Semaphore(MOST_BYTES);

    /** What is done with a body while it counts as held. */
    public interface Work {
        void accept(byte[] body) throws IOException;
    }

    /** Reads a body of up to {@code limit} bytes for some work, or at once ends the request with 413 or 429. */
    public void with(Context request, int limit, Work work) throws IOException {
        long stated = request.req().getContentLengthLong();
        if (stated > limit) {
            throw tooLarge(limit);
        }
        int size = stated < 0 ? limit : (int) stated;
        if (!requests.tryAcquire()) {
            throw busy(request, MOST_REQUESTS + " requests are under way");
        }
        try {
            if (!bytes.tryAcquire(size)) {
                throw busy(request, "the bodies under way would have more than " + (MOST_BYTES >> 20) + " MiB");
            }
            try {
                byte[] body = request.req().getInputStream().readNBytes(size + 1);
                if (body.length > size) {
                    throw tooLarge(limit);
                }
                work.accept(body);
            } finally {
                bytes.release(size);
            }
        } finally {
            requests.release();
        }
    }

    public static HttpResponseException busy(Context request, String why) {
        request.header("Retry-After", "1");
        return new HttpResponseException(HttpStatus.TOO_MANY_REQUESTS.getCode(), why + ": try again");
    }

    private static HttpResponseException tooLarge(int limit) {
        return new HttpResponseException(
                HttpStatus.CONTENT_TOO_LARGE.getCode(), "the body has more than " + limit + " bytes");
    }
}
