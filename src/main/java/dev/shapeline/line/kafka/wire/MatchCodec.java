package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.geometry.Point;
import java.io.IOException;
import java.util.List;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** Maps schemas/match.avsc. */
final class MatchCodec extends Codec<MatchEvent> {
    MatchCodec() {
        super("match.avsc");
    }

    @Override
    public void write(MatchEvent event, Encoder out) throws IOException {
        Answer answer = event.answer();
        out.writeString(answer.id());
        Fields.writeSymbol(schema(), "verdict", answer.verdict().name(), out);
        Fields.writeString(answer.label(), out);
        Fields.writeString(answer.reason(), out);
        out.writeArrayStart();
        out.setItemCount(answer.candidates().size());
        for (Candidate candidate : answer.candidates()) {
            out.startItem();
            writeCandidate(candidate, out);
        }
        out.writeArrayEnd();
        Candidate runnerUp = answer.runnerUp();
        Fields.writeBranch(runnerUp, out);
        if (runnerUp != null) {
            writeCandidate(runnerUp, out);
        }
        writeFit(answer.fit(), out);
        Fields.writeInstant(event.capturedAt(), out);
        Fields.writeAttributes(event.attributes(), out);
        Fields.writeSource(event.source(), out);
        out.writeLong(event.galleryRevision());
        out.writeString(event.settings());
    }

    private static void writeCandidate(Candidate candidate, Encoder out) throws IOException {
        out.writeString(candidate.entryId());
        out.writeString(candidate.label());
        out.writeDouble(candidate.distance());
    }

    private static void writeFit(@Nullable Fit fit, Encoder out) throws IOException {
        Fields.writeBranch(fit, out);
        if (fit != null) {
            Pose pose = fit.pose();
            writeFour(pose.scale(), pose.rotationDeg(), pose.tx(), pose.ty(), out);
            out.writeBoolean(pose.mirrored());
            out.writeInt(pose.symmetry());
        }
        Fields.writeBranch(fit, out);
        if (fit != null) {
            Deviation deviation = fit.deviation();
            writeFour(deviation.max(), deviation.rms(), deviation.x(), deviation.y(), out);
        }
        List<Correspondence> links = fit == null ? List.of() : fit.correspondences();
        out.writeArrayStart();
        out.setItemCount(links.size());
        for (Correspondence link : links) {
            out.startItem();
            writeFour(link.entryX(), link.entryY(), link.queryX(), link.queryY(), out);
        }
        out.writeArrayEnd();
        Fields.writeDouble(fit == null ? null : fit.tolerance(), out);
        Fields.writeDouble(fit == null ? null : fit.seen(), out);
        Fields.writePoint(fit == null ? null : fit.pickPoint(), out);
    }

    private static void writeFour(double a, double b, double c, double d, Encoder out) throws IOException {
        out.writeDouble(a);
        out.writeDouble(b);
        out.writeDouble(c);
        out.writeDouble(d);
    }

    @Override
    public MatchEvent read(Decoder in) throws IOException {
        Generic match = new Generic(readGeneric(in));
        Answer answer = new Answer(
                match.string("id"),
                Verdict.valueOf(match.string("verdict")),
                match.optionalString("label"),
                match.optionalString("reason"),
                match.list("candidates", MatchCodec::candidate),
                match.optionalRecord("runnerUp", MatchCodec::candidate),
                match.optionalRecord("pose", pose -> fit(match, pose)));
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
                match.optionalRecord("pickPoint", point -> new Point(point.number("x"), point.number("y"))));
    }

    private static Correspondence correspondence(Generic link) {
        return new Correspondence(
                link.number("entryX"), link.number("entryY"), link.number("queryX"), link.number("queryY"));
    }
}
