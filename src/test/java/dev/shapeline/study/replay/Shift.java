package dev.shapeline.study.replay;

import java.util.ArrayList;
import java.util.List;

/** What a replay as recorded has met. */
record Shift(List<Replayed> replayed, ReplayCounts counts) {
    static Shift asRecorded(Archive archive) {
        Run run = Run.quiet(3);
        List<Replayed> replayed = new ArrayList<>();
        Replay replay = Replay.asRecorded(archive, run, warning -> {
            throw new AssertionError(warning);
        });
        replay.map(one -> one, replayed::add);
        replay.requireNoFailure();
        return new Shift(replayed, run.counts());
    }

    List<String> ids() {
        return replayed.stream().map(one -> one.answer().id()).toList();
    }
}
