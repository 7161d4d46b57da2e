package dev.shapeline.line.event;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.shape.Measurement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps the fields that say how an entry lies on a contour, which an answer and each of its members have. */
final class FitFields {
    private FitFields() {}

    static @Nullable Object get(@Nullable Fit fit, String field) {
        if (fit == null) {
            return switch (field) {
                case "correspondences", "flaws", "measurements" -> List.of();
                case "sizeChecked" -> false;
                case "pose", "deviation", "tolerance", "seen", "pickPoint", "world" -> null;
                default -> throw Fields.unmapped(field);
            };
        }
        return switch (field) {
            case "pose" -> named(fit.pose());
            case "deviation" -> named(fit.deviation());
            case "correspondences" ->
                fit.correspondences().stream().map(FitFields::named).toList();
            case "tolerance" -> fit.tolerance();
            case "seen" -> fit.seen();
            case "pickPoint" -> Named.point(fit.pickPoint());
            case "sizeChecked" -> fit.sizeChecked();
            case "flaws" -> fit.flaws().stream().map(FitFields::named).toList();
            case "measurements" ->
                fit.measurements().stream().map(FitFields::named).toList();
            case "world" -> fit.world() == null ? null : named(fit.world());
            default -> throw Fields.unmapped(field);
        };
    }

    private static Named named(Flaw flaw) {
        return Map.of("kind", flaw.kind(), "size", flaw.size(), "limit", flaw.limit(), "x", flaw.x(), "y", flaw.y())
                ::get;
    }

    private static Named named(Measurement one) {
        return field -> field.equals("value")
                ? one.value()
                : Map.of("name", one.name(), "ok", one.ok()).get(field);
    }

    private static Named named(World world) {
        return Map.of("x", world.x(), "y", world.y(), "rotationDeg", world.rotationDeg())::get;
    }

    private static Named named(Pose pose) {
        return Map.of(
                "scale",
                pose.scale(),
                "rotationDeg",
                pose.rotationDeg(),
                "tx",
                pose.tx(),
                "ty",
                pose.ty(),
                "mirrored",
                pose.mirrored(),
                "symmetry",
                pose.symmetry())::get;
    }

    private static Named named(Deviation gap) {
        return Map.of("max", gap.max(), "rms", gap.rms(), "x", gap.x(), "y", gap.y())::get;
    }

    private static Named named(Correspondence link) {
        return Map.of(
                        "entryX",
                        link.entryX(),
                        "entryY",
                        link.entryY(),
                        "queryX",
                        link.queryX(),
                        "queryY",
                        link.queryY())::get;
    }

    static Fit read(Generic match, Generic pose) {
        Generic deviation = match.nested("deviation");
        return new Fit(
                new Pose(
                        pose.number("scale"),
                        pose.number("rotationDeg"),
                        pose.number("tx"),
                        pose.number("ty"),
                        (Boolean) pose.fields().get("mirrored"),
                        (Integer) pose.fields().get("symmetry")),
                new Deviation(
                        deviation.number("max"), deviation.number("rms"), deviation.number("x"), deviation.number("y")),
                match.list("correspondences", FitFields::correspondence),
                match.optional("tolerance", Double.class),
                match.optional("seen", Double.class),
                match.optionalRecord("pickPoint", point -> new Point(point.number("x"), point.number("y"))),
                (Boolean) match.fields().get("sizeChecked"),
                match.list(
                        "flaws",
                        flaw -> new Flaw(
                                Flaw.Kind.valueOf(flaw.string("kind")),
                                flaw.number("size"),
                                flaw.number("limit"),
                                flaw.number("x"),
                                flaw.number("y"))),
                match.list(
                        "measurements",
                        one -> new Measurement(one.string("name"), one.optional("value", Double.class), (Boolean)
                                one.fields().get("ok"))),
                match.optionalRecord(
                        "world",
                        world -> new World(world.number("x"), world.number("y"), world.number("rotationDeg"))));
    }

    private static Correspondence correspondence(Generic link) {
        return new Correspondence(
                link.number("entryX"), link.number("entryY"), link.number("queryX"), link.number("queryY"));
    }
}
