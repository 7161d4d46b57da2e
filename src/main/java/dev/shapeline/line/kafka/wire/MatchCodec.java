package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.geometry.Measurement;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Decoder;

/** Maps schemas/match.avsc. */
final class MatchCodec extends Codec<MatchEvent> {
    MatchCodec() {
        super("match.avsc");
    }

    @Override
    Named fields(MatchEvent event) {
        Answer answer = event.answer();
        Fit fit = answer.fit();
        return field -> switch (field) {
            case "id" -> answer.id();
            case "verdict" -> answer.verdict();
            case "label" -> answer.label();
            case "reason" -> answer.reason();
            case "candidates" ->
                answer.candidates().stream().map(MatchCodec::named).toList();
            case "runnerUp" -> answer.runnerUp() == null ? null : named(answer.runnerUp());
            case "pose" -> fit == null ? null : named(fit.pose());
            case "deviation" -> fit == null ? null : named(fit.deviation());
            case "correspondences" ->
                fit == null
                        ? List.of()
                        : fit.correspondences().stream().map(MatchCodec::named).toList();
            case "tolerance" -> fit == null ? null : fit.tolerance();
            case "seen" -> fit == null ? null : fit.seen();
            case "pickPoint" -> fit == null ? null : Named.point(fit.pickPoint());
            case "capturedAt" -> event.capturedAt();
            case "attributes" -> event.attributes();
            case "source" -> Named.source(event.source());
            case "galleryRevision" -> event.galleryRevision();
            case "settings" -> event.settings();
            case "algorithm" -> answer.algorithm();
            case "cause" -> answer.cause();
            case "sizeChecked" -> fit != null && fit.sizeChecked();
            case "flaws" ->
                fit == null
                        ? List.of()
                        : fit.flaws().stream().map(MatchCodec::named).toList();
            case "measurements" ->
                fit == null
                        ? List.of()
                        : fit.measurements().stream().map(MatchCodec::named).toList();
            case "world" -> fit == null || fit.world() == null ? null : named(fit.world());
            default -> throw Fields.unmapped(field);
        };
    }

    private static Named named(Candidate one) {
        return Map.of("entryId", one.entryId(), "label", one.label(), "distance", one.distance())::get;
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

    @Override
    public MatchEvent read(Decoder in) throws IOException {
        Generic match = new Generic(readGeneric(in));
        Answer answer = new Answer(
                match.string("id"),
                Verdict.valueOf(match.string("verdict")),
                match.optionalString("label"),
                match.optionalString("cause") == null ? null : Cause.valueOf(match.string("cause")),
                match.optionalString("reason"),
                match.list("candidates", MatchCodec::candidate),
                match.optionalRecord("runnerUp", MatchCodec::candidate),
                match.optionalRecord("pose", pose -> fit(match, pose)),
                (Integer) match.fields().get("algorithm"));
        Long capturedAt = match.optional("capturedAt", Long.class);
        return new MatchEvent(
                answer,
                capturedAt == null ? null : Fields.instant(capturedAt),
                match.attributes(),
                match.source(),
                (Long) match.fields().get("galleryRevision"),
                match.string("settings"));
    }

    private static Candidate candidate(Generic candidate) {
        return new Candidate(candidate.string("entryId"), candidate.string("label"), candidate.number("distance"));
    }

    private static Fit fit(Generic match, Generic pose) {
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
                match.list("correspondences", MatchCodec::correspondence),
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
