package dev.shapeline.line.watch.unknown;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.TerminalText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Tells whether two parts are alike: the descriptor says which may be, and the fit of the {@code parts} profile decides. */
final class Likeness {
    static final MatchSettings WITH_HEAPS = MatchSettings.of(Profile.PARTS);

    private static final MatchSettings SETTINGS = MatchSettings.of(Map.of("heaps", "false"));
    private static final Pipeline EMPTY = new Pipeline(SETTINGS);

    /** Views of one generated part or jigsaw piece lay within 0.04, and those of fasteners of 50 pixels about 0.02 apart. */
    private static final double REACH = 0.25;

    /** Fits for each part, among the groups and again among the single parts. */
    private static final int TRIED = 3;

    private Likeness() {}

    /** A part made ready for any number of fits, unless it is unusable. */
    static Optional<Query.Described> describe(Shape part) {
        return guarded(() -> EMPTY.describe(EMPTY.resample(EMPTY.rectify(part, null))))
                .filter(Query.Described.class::isInstance)
                .map(Query.Described.class::cast);
    }

    /** The log spectrum, with the log size in place of its first value: NaN without a scale. */
    static double[] descriptor(Query.Described part) {
        Specimen specimen = part.workpiece().specimen;
        double[] form = Descriptor.logForm(specimen.spectrum());
        form[0] = specimen.logSize();
        return form;
    }

    /** The few whose descriptors are nearest and within reach, the nearest first. Size counts where both have one. */
    static <T> List<T> nearest(double[] descriptor, Stream<T> others, Function<T, double[]> descriptorOf) {
        return others.map(other -> Map.entry(other, distance(descriptor, descriptorOf.apply(other))))
                .filter(pair -> pair.getValue() <= REACH)
                .sorted(Map.Entry.comparingByValue())
                .limit(TRIED)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static double distance(double[] one, double[] other) {
        double sum = 0;
        for (int k = Double.isNaN(one[0] - other[0]) ? 1 : 0; k < Math.min(one.length, other.length); k++) {
            sum += (one[k] - other[k]) * (one[k] - other[k]);
        }
        return Math.sqrt(sum);
    }

    /** A pipeline that knows only these shapes, and none that cannot be taught. */
    static Pipeline of(List<Shape> entries) {
        return new GalleryIndexer(SETTINGS, leftOut -> {}).index(new GalleryState(0, entries, null));
    }

    static boolean matches(Pipeline taught, Query.Described part) {
        return guarded(() -> taught.match(part))
                .filter(answer -> answer.verdict() == Verdict.MATCHED)
                .isPresent();
    }

    /** A part on which the matcher fails would come again at every start, and stop the watch for good. */
    static <T> Optional<T> guarded(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (RuntimeException | StackOverflowError e) {
            LoggerFactory.getLogger(Likeness.class)
                    .warn("A part is left out of the groups: {}", TerminalText.line(e.toString()));
            return Optional.empty();
        }
    }
}
