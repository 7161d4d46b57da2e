package dev.shapeline.line.watch.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.DriftChart;
import dev.shapeline.core.control.RejectChart;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Reasons;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Unit;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.support.Numbers;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Words the alerts. */
final class Alerts {
    private static final int DIGITS = 5;

    private Alerts() {}

    /**
     * The deviation, which was charted as a share of the part's limit where it has one.
     *
     * @param rms its chart, where that alone signals
     */
    static Alert deviation(
            AnsweredPart part,
            DriftChart largest,
            @Nullable DriftChart rms,
            @Nullable Shape entry,
            @Nullable DriftPlace place) {
        AnsweredPart.Fitted fitted = requireNonNull(part.fitted());
        DriftChart chart = requireNonNullElse(rms, largest);
        String unit = unit(entry);
        double limit = requireNonNullElse(fitted.tolerance(), 1.0);
        double usual = limit * chart.baseline().mean();
        double now = limit * chart.level();
        String message = "the %sdeviation of %s has risen from %s to %s%s"
                .formatted(rms == null ? "" : "rms ", subject(part), Numbers.brief(usual), Numbers.brief(now), unit);
        if (fitted.tolerance() != null) {
            message += ", %s %s of its limit of %s%s"
                    .formatted(
                            rms == null ? "which is" : "and the largest is at",
                            Reasons.percent(largest.level()),
                            Numbers.brief(limit),
                            unit);
        }
        if (place == null) {
            return alert(
                    Alert.Kind.DRIFT,
                    part.label(),
                    part.camera(),
                    part.id(),
                    part.time(),
                    message,
                    usual,
                    now,
                    new Detail(null, null, null, null, fitted.entryId()));
        }
        Point at = place.at();
        message += ": %s material at %s, %s"
                .formatted(
                        place.change() > 0 ? "more" : "less",
                        place.ring() == 0 ? "the outline" : place.ringName(),
                        fitted.pose().symmetry() == 0
                                ? "somewhere round it"
                                : "near (" + Numbers.brief(at.x()) + ", " + Numbers.brief(at.y()) + ") on "
                                        + fitted.entryId());
        return alert(
                Alert.Kind.DRIFT,
                part.label(),
                part.camera(),
                part.id(),
                part.time(),
                message,
                usual,
                now,
                new Detail(
                        null,
                        place.change() > 0 ? "MORE_MATERIAL" : "LESS_MATERIAL",
                        place.ringName(),
                        at,
                        fitted.entryId()));
    }

    /** {@code owner} is the sample that has the measure, on the plane that it is matched in. */
    static Alert measure(AnsweredPart part, String name, DriftChart chart, @Nullable Shape owner) {
        boolean up = chart.direction() > 0;
        double usual = chart.baseline().mean();
        Optional<Measure> measure = Optional.ofNullable(owner).flatMap(entry -> Revision.measure(entry, name));
        Point at = measure.flatMap(one -> one.at().stream().findFirst()).orElse(null);
        String unit =
                measure.map(one -> one.kind().isLength() ? unit(owner) : "°").orElse("");
        String message = "%s of %s has %s from %s to %s%s"
                        .formatted(
                                name,
                                subject(part),
                                up ? "risen" : "fallen",
                                Numbers.brief(usual, DIGITS),
                                Numbers.brief(chart.level(), DIGITS),
                                unit)
                + measure.map(up ? Measure::max : Measure::min)
                        .map(limit -> ", with a limit of " + Numbers.brief(limit, DIGITS) + unit)
                        .orElse("");
        return alert(
                Alert.Kind.DRIFT,
                part.label(),
                part.camera(),
                part.id(),
                part.time(),
                message,
                usual,
                chart.level(),
                new Detail(name, up ? "UP" : "DOWN", null, at, owner == null ? null : owner.id()));
    }

    /** Of one label, or with null of all parts of the camera. */
    static Alert rejects(AnsweredPart part, @Nullable String label, RejectChart chart) {
        String message = (label == null
                        ? "more parts" + at(part.camera()) + " are turned away"
                        : "more of " + subject(part) + " are out of tolerance")
                + " than the usual " + Reasons.percent(chart.usual()) + ": about " + Reasons.percent(chart.level())
                + " of late";
        return alert(
                Alert.Kind.REJECTS,
                label,
                part.camera(),
                part.id(),
                part.time(),
                message,
                chart.usual(),
                chart.level(),
                Detail.NONE);
    }

    static Alert silent(@Nullable String camera, String lastId, long time, double usualSeconds, double seconds) {
        String message = "no part" + at(camera) + " has been answered for " + Math.round(seconds) + " s or more";
        return alert(Alert.Kind.SILENT, null, camera, lastId, time, message, usualSeconds, seconds, Detail.NONE);
    }

    /** {@code part} is the one with which good parts have become too many. */
    static Alert withheld(Given part, String message) {
        return alert(
                Alert.Kind.WITHHELD,
                null,
                null,
                requireNonNullElse(part.id(), ""),
                part.givenAt(),
                message,
                null,
                null,
                Detail.NONE);
    }

    private record Detail(
            @Nullable String quantity,
            @Nullable String direction,
            @Nullable String place,
            @Nullable Point at,
            @Nullable String entryId) {
        static final Detail NONE = new Detail(null, null, null, null, null);
    }

    private static Alert alert(
            Alert.Kind kind,
            @Nullable String label,
            @Nullable String camera,
            String id,
            long time,
            String message,
            @Nullable Double usual,
            @Nullable Double value,
            Detail detail) {
        String identity =
                Arrays.asList(kind, label, camera, detail.quantity(), id, time).toString();
        Point at = detail.at();
        return new Alert(
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString(),
                kind,
                label,
                camera,
                id,
                Instant.ofEpochMilli(time),
                null,
                message,
                detail.quantity(),
                usual,
                value,
                detail.direction(),
                detail.place(),
                at == null ? null : at.x(),
                at == null ? null : at.y(),
                detail.entryId(),
                null);
    }

    private static String unit(@Nullable Shape entry) {
        return entry == null ? "" : Unit.of(entry, Silhouette.of(entry)).suffix();
    }

    private static String subject(AnsweredPart part) {
        return part.label() + at(part.camera());
    }

    private static String at(@Nullable String camera) {
        return camera == null ? "" : " at the camera " + camera;
    }
}
