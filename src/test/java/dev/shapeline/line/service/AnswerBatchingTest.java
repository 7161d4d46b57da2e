package dev.shapeline.line.service;

import static dev.shapeline.line.service.AnswerBatching.BEHIND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A hold here has no end of its own, so a callback that returns was not held, or was let go. */
@Timeout(60)
class AnswerBatchingTest {
    private final AnswerBatching batching = new AnswerBatching(Duration.ofDays(1));
    private final AtomicInteger confirmed = new AtomicInteger();

    private Callback write() {
        return batching.wrote((written, fault) -> confirmed.incrementAndGet());
    }

    /** Confirms the writes on a thread that stands for the producer's, and returns once that is held. */
    private static Thread held(Callback... writes) {
        Thread sender = new Thread(() -> {
            for (Callback write : writes) {
                write.onCompletion(null, null);
            }
        });
        sender.start();
        await().until(() -> sender.getState() == Thread.State.TIMED_WAITING);
        return sender;
    }

    @Test
    void aLineThatKeepsUpIsNeverHeld() {
        batching.fetched(BEHIND);
        for (int i = 0; i < BEHIND; i++) {
            write().onCompletion(null, null);
        }
        assertThat(confirmed).hasValue(BEHIND);
    }

    @Test
    void aHoldEndsWhenTheThreadCatchesUp() throws InterruptedException {
        batching.fetched(BEHIND + 1);
        Thread sender = held(write());
        assertThat(confirmed).hasValue(1);
        write();
        sender.join();
    }

    @Test
    void aFlushEndsAHoldAndOneBatchIsHeldOnce() throws InterruptedException {
        batching.fetched(10 * BEHIND);
        Callback first = write();
        Callback second = write();
        Thread sender = held(first);
        Callback ofNextBatch = write();
        batching.flush(() -> await().until(() -> !sender.isAlive()));
        second.onCompletion(null, null);
        Thread again = held(ofNextBatch);
        batching.fetched(0);
        again.join();
        assertThat(confirmed).hasValue(3);
    }

    @Test
    void aFaultIsPassedOnAtOnce() {
        batching.fetched(10 * BEHIND);
        write().onCompletion(null, new KafkaException("refused"));
        assertThat(confirmed).hasValue(1);
    }
}
