package dev.shapeline.cli;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.watch.FoundParts;
import dev.shapeline.line.watch.PartSearch;
import dev.shapeline.render.svg.PartPicture;
import dev.shapeline.render.text.AnswerPrinter;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "find", description = "Find past parts by id or trigger, newest first.")
final class FindCommand implements Runnable {
    @Parameters(paramLabel = "ID_OR_TRIGGER")
    private String text = "";

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many (${DEFAULT-VALUE}).")
    private int limit = 20;

    @Option(names = "--overlay", paramLabel = "DIR", description = "Write a picture of each part here as SVG.")
    private @Nullable Path overlay;

    @Mixin
    private ClusterOptions line;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        if (limit < 1 || limit > PartSearch.MOST) {
            throw new IllegalArgumentException("--limit must be from 1 to " + PartSearch.MOST);
        }
        FoundParts found;
        try (Cluster cluster = line.connect()) {
            found = PartSearch.find(cluster, text, limit, ChronoUnit.FOREVER.getDuration());
        }
        if (found.parts().isEmpty()) {
            throw new IllegalArgumentException("no answer that Kafka still holds has the id or trigger \"" + text
                    + "\": see also 'shapeline dead-letters list'");
        }
        OverlayFolder pictures = overlay == null ? null : new OverlayFolder(overlay, List.of());
        Listing listing =
                new Listing(output.format(), "time", "id", "trigger", "camera", "verdict", "label", "bin", "reason");
        AnswerPrinter printer = output.printer();
        for (FoundParts.Part part : found.parts()) {
            MatchEvent event = part.event();
            Answer answer = event.answer();
            Optional<Given.Result> given = found.given(part);
            if (output.format() == AnswerPrinter.Format.JSONL) {
                Map<String, Object> extras = new LinkedHashMap<>(event.extras());
                extras.put("time", part.time().toString());
                extras.put("decidedBin", answer.bin());
                extras.put(
                        "binReason", given.map(result -> result.reason().name()).orElse(Given.NOT_RECORDED));
                printer.print(
                        answer.in(answer.recipe(), given.map(Given.Result::bin).orElse(answer.bin())), extras);
            } else {
                listing.add(
                        part.time(),
                        answer.id(),
                        event.capture().trigger(),
                        event.camera(),
                        answer.verdict(),
                        answer.label(),
                        bin(answer, given),
                        answer.reason());
            }
            if (pictures != null && part.contour() != null) {
                pictures.write(answer.id(), PartPicture.svg(part.contour(), answer, part.entry(), part.views()));
            } else if (pictures != null) {
                Messages.warn(
                        "Kafka no longer holds the contour at " + event.shown().place() + ", so it has no picture");
            }
        }
        printer.flush();
        listing.print();
        if (found.parts().size() == limit) {
            System.err.println("These are the latest " + limit + ". For any older ones, raise --limit.");
        }
    }

    private static String bin(Answer answer, Optional<Given.Result> given) {
        return given.map(result -> result.withheld() ? result.words() : String.valueOf(result.bin()))
                .orElse(answer.bin() == 0 ? "0" : answer.bin() + " (not recorded)");
    }
}
