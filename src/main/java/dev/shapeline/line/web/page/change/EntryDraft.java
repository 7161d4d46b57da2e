package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.core.teach.EntryEdit;
import dev.shapeline.core.teach.LimitChanges;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.input.source.InputFile;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the editor holds of an entry, with numbers as they were typed. Every method throws {@link IllegalArgumentException} for one
 * that cannot be read.
 *
 * @param revision the one that the editor was opened on
 * @param flippedLabel empty for none
 * @param pick the pick point, if there is one
 */
public record EntryDraft(
        String id,
        long revision,
        String tolerance,
        boolean rejectFlipped,
        String flippedLabel,
        boolean ungauged,
        List<Point> pick,
        List<TypedMeasure> measures,
        List<TypedZone> zones) {
    public EntryDraft {
        pick = List.copyOf(pick);
        measures = List.copyOf(measures);
        zones = List.copyOf(zones);
        if (Math.max(measures.size(), zones.size()) > Limits.FEATURES) {
            throw new IllegalArgumentException(
                    "an entry has at most " + Limits.FEATURES + " measures and as many zones");
        }
    }

    /** A {@link Measure}. */
    public record TypedMeasure(String name, String kind, List<Point> at, String min, String max) {
        public TypedMeasure {
            at = List.copyOf(at);
        }

        static TypedMeasure of(Measure measure) {
            return new TypedMeasure(
                    measure.name(),
                    measure.kind().word(),
                    measure.at(),
                    Typed.text(measure.min()),
                    Typed.text(measure.max()));
        }

        Measure withoutLimits() {
            return new Measure(
                    name,
                    Measure.Kind.of(kind)
                            .orElseThrow(() -> new IllegalArgumentException(
                                    "there is no kind of measure " + InputFile.quote(kind))),
                    at,
                    null,
                    null);
        }

        Measure read(String lengths) {
            Measure.Kind known = withoutLimits().kind();
            String unit = known.isLength() ? lengths : "°";
            return new Measure(
                    name,
                    known,
                    at,
                    Typed.number("min of " + name, min, unit),
                    Typed.number("max of " + name, max, unit));
        }
    }

    /** A {@link Zone}. One without a tolerance is ignored only where that is said. */
    public record TypedZone(List<Point> points, boolean ignore, String tolerance) {
        public TypedZone {
            points = List.copyOf(points);
        }

        static TypedZone of(Zone zone) {
            return new TypedZone(
                    IntStream.range(0, zone.points().size())
                            .mapToObj(zone.points()::point)
                            .toList(),
                    zone.tolerance() == null,
                    Typed.text(zone.tolerance()));
        }

        Zone read(int number, String unit) {
            return new Zone(
                    Ring.of(points.stream()
                            .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                            .toArray()),
                    ignore ? null : Double.valueOf(Typed.positive("tolerance of zone " + number, tolerance, unit)));
        }
    }

    static EntryDraft of(String id, long revision, Teaching held) {
        return new EntryDraft(
                id,
                revision,
                held.tolerance() == null && held.tolerancePercent() != null
                        ? Typed.text(held.tolerancePercent()) + " %"
                        : Typed.text(held.tolerance()),
                held.rejectFlipped(),
                requireNonNullElse(held.flippedLabel(), ""),
                held.ungauged(),
                Stream.ofNullable(held.pickPoint()).toList(),
                held.measures().stream().map(TypedMeasure::of).toList(),
                held.zones().stream().map(TypedZone::of).toList());
    }

    /** All but the measures. */
    Teaching rules(String unit) {
        return Typed.withTolerance(Teaching.NONE, tolerance, unit)
                .withRejectFlipped(rejectFlipped)
                .withFlippedLabel(flippedLabel.isBlank() ? null : flippedLabel)
                .withUngauged(ungauged)
                .withPickPoint(pick.isEmpty() ? null : pick.get(0))
                .withZones(IntStream.range(0, zones.size())
                        .mapToObj(i -> zones.get(i).read(i + 1, unit))
                        .toList());
    }

    /** It is refused if the label has changed since the editor was opened. */
    public Plan plan() {
        Plan edit = line -> {
            Shape entry = line.gallery().entries().stream()
                    .filter(one -> one.id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("the line has no entry " + id));
            String unit = LimitChanges.unit(entry);
            return new EntryEdit(
                            id,
                            rules(unit)
                                    .withMeasures(measures.stream()
                                            .map(one -> one.read(unit))
                                            .toList()))
                    .on(line);
        };
        return edit.asSeenAt(
                revision,
                gallery -> EntryEdit.samples(gallery.entries(), id).stream()
                        .map(sample -> Arrays.asList(
                                sample,
                                sample.camera() == null
                                        ? null
                                        : gallery.cameras().get(sample.camera())))
                        .collect(Collectors.toSet()),
                "this label");
    }
}
