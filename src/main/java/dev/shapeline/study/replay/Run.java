package dev.shapeline.study.replay;

/** What the parts of one replay share: its threads, its counts, and where it shows how far it is. */
public record Run(int threads, ReplayCounts counts, Phases phases) {
    /** Hears of each pass over the records. */
    public interface Phases {
        /** Ends the pass before, and returns what to call at each step. Only the {@code last} pass yields results. */
        Runnable begin(String name, long steps, boolean last);
    }

    /** A run that shows no progress. */
    public static Run quiet(int threads) {
        return new Run(threads, new ReplayCounts(), (name, steps, last) -> () -> {});
    }
}
