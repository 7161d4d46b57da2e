package dev.shapeline.core.part;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one camera of a station has seen of a part. It holds all that joining needs, so that needs no gallery.
 *
 * @param name the station's
 * @param camera as the station names it
 * @param time when the contour reached the line, in milliseconds since 1970
 * @param answer to the contour by itself
 * @param readings its answers under each label that it may be, with their bins
 */
public record View(
        String name,
        Station station,
        String camera,
        long time,
        int partition,
        long offset,
        Capture capture,
        Answer answer,
        List<Answer> readings) {
    /** A flawed contour can resemble any number of labels. The nearest are enough to name the one that it is. */
    private static final int MOST_FLAWED = 32;

    /** With more readings than this, each keeps so few correspondences that several hundred fit in a record. */
    private static final int MOST_IN_FULL = 8;

    /** Enough to lay the entry on a calibrated camera's contour in a picture. */
    private static final int FEW_LINKS = 4;

    /** A contour's station. */
    public record Post(String name, Station station, String camera) {
        /** Empty for a contour whose camera belongs to none. */
        public static Optional<Post> of(Gallery gallery, Shape contour) {
            return gallery.stations().isEmpty()
                    ? Optional.empty()
                    : contour.seenBy()
                            .flatMap(camera -> gallery.stations().entrySet().stream()
                                    .filter(station ->
                                            station.getValue().cameras().contains(camera))
                                    .map(station -> new Post(station.getKey(), station.getValue(), camera)))
                            .findFirst();
        }

        /** The view of a contour that a pipeline has answered. */
        public View view(
                Pipeline pipeline, Query query, Shape contour, Answer answer, long time, int partition, long offset) {
            List<Answer> all = pipeline.readings(query, answer).stream()
                    .map(reading -> pipeline.binned(reading, contour))
                    .toList();
            Stream<Answer> flawed = all.stream()
                    .filter(reading -> reading.verdict() != Verdict.MATCHED)
                    .sorted(Comparator.comparingDouble(
                            reading -> reading.candidates().get(0).distance()))
                    .limit(MOST_FLAWED);
            List<Answer> readings = Stream.concat(
                            all.stream().filter(reading -> reading.verdict() == Verdict.MATCHED), flawed)
                    .map(reading -> all.size() <= MOST_IN_FULL ? reading : brief(reading))
                    .toList();
            return new View(name, station, camera, time, partition, offset, contour.capture(), answer, readings);
        }
    }

    private static Answer brief(Answer reading) {
        Fit fit = reading.fit();
        if (fit == null) {
            return reading;
        }
        List<Correspondence> links = fit.correspondences();
        int kept = Math.min(FEW_LINKS, links.size());
        return Joining.with(
                reading,
                Joining.with(
                        fit,
                        IntStream.range(0, kept)
                                .mapToObj(i -> links.get(i * links.size() / kept))
                                .toList(),
                        fit.measurements()));
    }

    /** The part's trigger, or null if its own tells none. */
    public @Nullable String trigger() {
        return station.partOf(camera, capture.trigger());
    }

    /** The same for all views that may be of one part. */
    public String key() {
        return name + "\n" + requireNonNullElse(trigger(), "");
    }

    /** How many contours its photo has. */
    int contours() {
        return Math.max(1, requireNonNullElse(capture.parts(), 1));
    }

    @Nullable
    Answer reading(String label) {
        return readings.stream()
                .filter(reading -> label.equals(reading.label()))
                .findFirst()
                .orElse(null);
    }

    Set<String> fitting() {
        return readings.stream()
                .filter(reading -> reading.verdict() == Verdict.MATCHED)
                .map(reading -> requireNonNull(reading.label()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Part.Seen seen(Answer as) {
        return Part.Seen.of(camera, partition, offset, as).at(time);
    }
}
