package dev.shapeline.line.event;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.match.answer.Verdict;
import java.io.IOException;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Maps schemas/match.avsc. */
final class MatchCodec extends Codec<MatchEvent> {
    MatchCodec() {
        super("match.avsc");
    }

    @Override
    Named fields(MatchEvent event) {
        Answer answer = event.answer();

        return field -> switch (field) {
            case "id" -> answer.id();
            case "verdict" -> answer.verdict();
            case "label" -> answer.label();
            case "reason" -> answer.reason();
            case "candidates" ->
                answer.candidates().stream().map(MatchCodec::named).toList();
            case "runnerUp" -> answer.runnerUp() == null ? null : named(answer.runnerUp());

            case "capturedAt" -> event.capturedAt();
            case "attributes" -> event.attributes();
            case "source" -> Named.source(event.source());
            case "galleryRevision" -> event.galleryRevision();
            case "settings" -> event.settings();
            case "algorithm" -> answer.algorithm();
            case "cause" -> answer.cause();
            case "members" -> answer.members().stream().map(MatchCodec::named).toList();
            case "unexplained" -> answer.heap() == null ? null : answer.heap().unexplained();
            case "bin" -> answer.bin();
            case "recipe" -> answer.recipe();
            case "camera" -> event.camera();
            default -> FitFields.get(answer.fit(), field);
        };
    }

    private static Named named(Member member) {
        return field -> switch (field) {
            case "verdict" -> member.verdict();
            case "label" -> member.label();
            case "cause" -> member.cause();
            case "reason" -> member.reason();
            case "entryId" -> member.entryId();
            case "clearance" -> member.clearance();
            default -> FitFields.get(member.fit(), field);
        };
    }

    private static Named named(Candidate one) {
        return Map.of("entryId", one.entryId(), "label", one.label(), "distance", one.distance())::get;
    }

    @Override
    public MatchEvent read(Decoder in) throws IOException {
        Generic match = new Generic(readGeneric(in));
        Double unexplained = match.optional("unexplained", Double.class);
        Answer answer = new Answer(
                match.string("id"),
                Verdict.valueOf(match.string("verdict")),
                match.optionalString("label"),
                cause(match),
                match.optionalString("reason"),
                match.list("candidates", MatchCodec::candidate),
                match.optionalRecord("runnerUp", MatchCodec::candidate),
                match.optionalRecord("pose", pose -> FitFields.read(match, pose)),
                (Integer) match.fields().get("algorithm"),
                unexplained == null ? null : new Heap(match.list("members", MatchCodec::member), unexplained),
                match.optionalString("recipe"),
                (Integer) match.fields().get("bin"));
        Long capturedAt = match.optional("capturedAt", Long.class);
        return new MatchEvent(
                answer,
                capturedAt == null ? null : Fields.instant(capturedAt),
                match.attributes(),
                match.source(),
                (Long) match.fields().get("galleryRevision"),
                match.string("settings"),
                match.optionalString("camera"));
    }

    private static @Nullable Cause cause(Generic record) {
        String name = record.optionalString("cause");
        return name == null ? null : Cause.valueOf(name);
    }

    private static Member member(Generic member) {
        return new Member(
                Verdict.valueOf(member.string("verdict")),
                member.optionalString("label"),
                cause(member),
                member.optionalString("reason"),
                member.string("entryId"),
                FitFields.read(member, member.nested("pose")),
                member.number("clearance"));
    }

    private static Candidate candidate(Generic candidate) {
        return new Candidate(candidate.string("entryId"), candidate.string("label"), candidate.number("distance"));
    }
}
