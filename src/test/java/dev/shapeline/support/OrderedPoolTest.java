package dev.shapeline.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderedPoolTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void resultsComeInOrderUpToTheFirstFailure(int threads) {
        List<Integer> results = new ArrayList<>();
        assertThatThrownBy(() -> {
                    try (OrderedPool<Integer> pool = new OrderedPool<>(threads, results::add)) {
                        IntStream.range(0, 1000).forEach(i -> pool.submit(() -> slowly(i)));
                    }
                })
                .hasMessage("task 700");
        assertThat(results).isEqualTo(IntStream.range(0, 700).boxed().toList());
    }

    @Test
    void oneThreadIsTheCallers() {
        List<Thread> threads = new ArrayList<>();
        try (OrderedPool<Thread> pool = new OrderedPool<>(1, threads::add)) {
            pool.submit(Thread::currentThread);
        }
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @Test
    void heavyTasksDoNotPileUp() {
        List<Integer> results = new ArrayList<>();
        try (OrderedPool<Integer> pool = new OrderedPool<>(2, results::add)) {
            for (int i = 0; i < 50; i++) {
                pool.submit(() -> slowly(0), 30 << 20);
                assertThat(results.size()).isGreaterThanOrEqualTo(i - 1);
            }
        }
        assertThat(results).hasSize(50);
    }

    private static int slowly(int task) {
        LockSupport.parkNanos(task % 7 == 0 ? 300_000 : 0);
        if (task >= 700) {
            throw new IllegalStateException("task " + task);
        }
        return task;
    }
}
