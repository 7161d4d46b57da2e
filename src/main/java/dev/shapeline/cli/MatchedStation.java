package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.gather.Gatherings;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.render.svg.PartPicture;
import dev.shapeline.render.text.AnswerPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flag of {@code match} that joins the views of several cameras, and the parts that it makes. */
final class MatchedStation {
    private static final String NAME = "station";

    @Option(
            names = "--station",
            split = ",",
            paramLabel = "CAMERA",
            description = "These cameras see the same part under one trigger: print one decision for each part.")
    private List<String> cameras = new ArrayList<>();

    @Mixin
    private StationOptions triggers;

    /** The contours of the open parts, by their running numbers. */
    private final Map<Long, Shape> contours = new HashMap<>();

    private long count;

    /** The pipeline with this station, if there is one. */
    Pipeline on(Pipeline taught) {
        if (cameras.isEmpty()) {
            triggers.requireNone();
            return taught;
        }
        Gallery gallery = taught.gallery();
        Station station = triggers.station(cameras, Station.LONGEST_WAIT_MS);
        return taught.with(new Gallery(
                gallery.entries(), gallery.model(), gallery.cameras(), gallery.recipes(), Map.of(NAME, station)));
    }

    /** Prints each part as it is decided, and draws it if there is a folder for that. */
    Gatherings printing(Gallery gallery, AnswerPrinter printer, @Nullable OverlayFolder pictures) {
        return new Gatherings((joined, by) -> {
            Answer answer = joined.answer();
            Map<String, Object> extras = joined.capture().fields();
            extras.put("views", joined.part().views());
            printer.print(answer, extras);
            List<PartPicture.View> views = PartPicture.views(
                    joined.part(),
                    seen -> contours.remove(seen.offset()),
                    id -> requireNonNull(gallery.entry(id)).shape());
            if (pictures != null) {
                pictures.write(
                        answer.id(),
                        PartPicture.svg(
                                requireNonNull(views.get(0).contour()), answer, answer.firstEntry(gallery), views));
            }
        });
    }

    /** Files have no times, so a part waits for its views until the input ends. */
    void see(Gatherings parts, Pipeline pipeline, Shape contour, Answer answer) {
        contours.put(count, contour);
        parts.see(
                requireNonNull(Sighting.of(
                        pipeline,
                        () -> pipeline.rectify(contour, null),
                        contour,
                        answer,
                        new Sighting.Place(0, count++, 0))),
                0);
    }
}
