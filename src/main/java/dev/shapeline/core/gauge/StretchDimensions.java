package dev.shapeline.core.gauge;

import dev.shapeline.core.gauge.Teeth.Tooth;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The measures whose two points bound a stretch: those of a thread, straightness, and the greatest and least width. */
final class StretchDimensions {
    /** Pixels to a pitch. With fewer, teeth in whole pixels fall out of step. */
    private static final double PIXELS_FOR_PITCH = 6;
    /** With fewer, a blur of 0.6 to 0.9 pixels moves the major diameter by over a seventh of its ISO tolerance. */
    private static final double PIXELS_FOR_DIAMETERS = 13;
    /** An outline in whole pixels does not show how round a crest is, so blur cannot be made good on it. */
    private static final double WHOLE_PIXELS_FOR_DIAMETERS = 15;
    /** The sigma that is made good, in pixels: that of an ordinary lens in focus, since an outline does not state its own. */
    private static final double BLUR = 0.9;
    /** A part may have this share of those, so that the good parts of an entry that has just enough are measured. */
    private static final double LEEWAY = 0.95;
    /** One turn differs from the mean when it is off by this share of the pitch, and by more than the outline's noise. */
    private static final double UNEVEN = 0.03;
    /** That noise, in pixels, where the outline joins the centres of pixels or names no grid, and where it follows the edge. */
    private static final double STAIRS = 2;

    private static final double FINE = 1;
    /** A shorter stretch, in pixels or what stands for them, has no direction of its own. */
    private static final double SHORTEST = 12;
    /** A plain shank's middle stays within this share of its width, or within a pixel, of its midline. */
    private static final double PLAIN = 0.01;
    /** Dust may take up this share of it. */
    private static final double DUSTY = 0.1;

    private StretchDimensions() {}

    static Dimension width(Edges entry, Measure measure, ToDoubleFunction<Heights> extreme) {
        return along(
                stretch(entry, measure),
                (sides, part) -> Reading.of(extreme.applyAsDouble(sides.widths().smoothed(part.noise()))));
    }

    static Dimension pitch(Edges entry, Measure measure) {
        return threaded(entry, measure, part -> PIXELS_FOR_PITCH, (thread, part) -> Reading.of(thread.pitch()));
    }

    static Dimension diameter(
            Edges entry, Measure measure, ToDoubleFunction<Tooth> height, Function<Teeth, Heights> turn) {
        return threaded(entry, measure, StretchDimensions::pixelsForDiameters, (thread, part) -> {
            double rounding = thread.rounding(turn, part.inset() > 0 ? 0 : BLUR * part.pixel());
            return Reading.mean(
                    thread.diameters(tooth -> height.applyAsDouble(tooth) + rounding / 2), noise(thread, part));
        });
    }

    static Dimension pitchDiameter(Edges entry, Measure measure) {
        return threaded(entry, measure, StretchDimensions::pixelsForDiameters, (thread, part) -> {
            double shadow = thread.shadow(part.inset());
            return Reading.mean(thread.diameters(tooth -> tooth.half() - shadow / 2), noise(thread, part));
        });
    }

    private static double pixelsForDiameters(PosedEdges part) {
        return part.inset() > 0 ? WHOLE_PIXELS_FOR_DIAMETERS : PIXELS_FOR_DIAMETERS;
    }

    static Dimension straightness(Edges entry, Measure measure) {
        Stretch stretch = stretch(entry, measure);
        double grain = entry.grain(0);
        ThreadProfile own = ThreadProfile.of(stretch.own);
        if (own != null
                && own.pitch() >= PIXELS_FOR_PITCH * entry.pixel
                && own.one().depth() > entry.pixel) {
            if (formed(entry, measure, stretch, own).own.length()
                    < stretch.own.length() - 2 * ThreadProfile.FEWEST_PITCHES * own.pitch()) {
                throw mixed(measure);
            }
            return threaded(
                    entry,
                    measure,
                    part -> PIXELS_FOR_PITCH,
                    (thread, part) -> Reading.of(thread.midline().straightness()));
        }
        Heights off = stretch.own.middles().minus(stretch.own.midline(grain)::at);
        double slack = Math.max(grain, PLAIN * stretch.own.widths().greatest());
        if (Arrays.stream(off.within(off.length / 2, off.length, off.count()))
                        .filter(one -> Math.abs(one) > slack)
                        .count()
                > DUSTY * off.count()) {
            throw mixed(measure);
        }
        return along(
                stretch,
                (sides, part) ->
                        Reading.of(sides.midline(Math.max(grain, part.noise())).straightness()));
    }

    private static RuntimeException mixed(Measure measure) {
        return EntryChecks.fault(measure, "its stretch is neither all plain nor all thread: keep it to one of them");
    }

    private static Dimension threaded(
            Edges entry,
            Measure measure,
            ToDoubleFunction<PosedEdges> needed,
            BiFunction<ThreadProfile, PosedEdges, Reading> reader) {
        Stretch given = stretch(entry, measure);
        ThreadProfile own = ThreadProfile.of(given.own);
        if (own == null) {
            throw noThread(measure);
        }
        double pixels = needed.applyAsDouble(PosedEdges.of(entry));
        if (own.pitch() < pixels * entry.pixel) {
            throw EntryChecks.fault(
                    measure,
                    String.format(
                            Locale.ROOT,
                            "the thread has %.1f pixels to a pitch, and this measure needs %.0f: move the camera closer",
                            Math.floor(10 * own.pitch() / entry.pixel) / 10,
                            pixels));
        }
        return along(formed(entry, measure, given, own), (sides, part) -> {
            ThreadProfile thread = ThreadProfile.of(sides);
            return thread != null
                            && thread.isSound()
                            && thread.pitch() >= LEEWAY * needed.applyAsDouble(part) * part.pixel()
                    ? reader.apply(thread, part)
                    : Reading.MISSING;
        });
    }

    /** Without the chamfer and the run-out, so that no crest of a part lies beyond the entry's last full one, at any roll. */
    private static Stretch formed(Edges entry, Measure measure, Stretch given, ThreadProfile own) {
        double slack = noise(own, PosedEdges.of(entry));
        List<Tooth> unformed = Stream.of(own.one(), own.other())
                .flatMap(side -> side.unformed(slack).stream())
                .toList();
        double[] bounds = Stream.concat(unformed.stream().map(Tooth::along), Stream.of(0.0, given.own.length()))
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        int longest = 1;
        for (int i = 2; i < bounds.length; i++) {
            longest = bounds[i] - bounds[i - 1] > bounds[longest] - bounds[longest - 1] ? i : longest;
        }
        double from = bounds[longest - 1] + (longest > 1 ? own.pitch() / 2 : 0);
        double to = bounds[longest] - (longest < bounds.length - 1 ? own.pitch() / 2 : 0);
        Stretch cut = to - from > ThreadProfile.FEWEST_PITCHES * own.pitch() ? given.cut(from, to) : null;
        if (cut == null) {
            throw noThread(measure);
        }
        return cut;
    }

    private static RuntimeException noThread(Measure measure) {
        return EntryChecks.fault(measure, "most of its stretch must be thread, with four full turns or more");
    }

    private static double noise(ThreadProfile thread, PosedEdges part) {
        return Math.max(
                UNEVEN * thread.pitch(), (part.inset() > 0 || part.pixel() == 0 ? STAIRS : FINE) * part.noise());
    }

    private static Dimension along(Stretch stretch, BiFunction<Sides, PosedEdges, Reading> reader) {
        return new Dimension(
                part -> {
                    Sides sides = stretch.find(part);
                    return sides == null ? Reading.MISSING : reader.apply(sides, part);
                },
                stretch.ends(),
                null);
    }

    private static Stretch stretch(Edges entry, Measure measure) {
        Point from = measure.at().get(0);
        Point to = measure.at().get(1);
        if (from.distance(to) < SHORTEST * entry.grain(0)) {
            throw EntryChecks.fault(measure, "its points are too near each other to bound a stretch");
        }
        Stretch stretch = Stretch.between(entry, from, to);
        if (stretch == null || !entry.rings.get(0).contains((from.x() + to.x()) / 2, (from.y() + to.y()) / 2)) {
            throw EntryChecks.fault(
                    measure, "its stretch leaves the part: put both points on the axis, a little short of the ends");
        }
        return stretch;
    }
}
