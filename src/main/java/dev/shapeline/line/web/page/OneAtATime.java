package dev.shapeline.line.web.page;

import dev.shapeline.line.web.Uploads;
import io.javalin.http.Context;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Keeps a kind of costly request to one core, so that no number of browsers can slow the sorting further. */
final class OneAtATime {
    private final Semaphore turn = new Semaphore(1);
    private final String what;

    OneAtATime(String what) {
        this.what = what;
    }

    /** Does the work, or at once ends the request with 429. */
    <T> T run(Context http, Supplier<T> work) {
        if (!turn.tryAcquire()) {
            throw Uploads.busy(http, "another " + what + " is under way");
        }
        try {
            return work.get();
        } finally {
            turn.release();
        }
    }
}
