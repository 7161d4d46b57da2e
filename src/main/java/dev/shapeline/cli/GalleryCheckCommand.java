package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.rigid.GalleryCheck;
import dev.shapeline.core.teach.LabelReach;
import dev.shapeline.render.text.AnswerPrinter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description =
                "Warn of labels that the parts profile could confuse, say the smallest flaw that each catches, and propose tolerances and measures.")
final class GalleryCheckCommand implements Callable<Integer> {
    private static final String SMALLEST_FLAW = "SMALLEST_FLAW";

    @Parameters(paramLabel = "FILE", description = "Check these files or folders instead of the line's gallery.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--gallery", paramLabel = "G", description = "The same as FILE.")
    private List<Path> named = new ArrayList<>();

    @Option(names = "--strict", description = "Exit with 1 when two labels cannot be told apart.")
    private boolean strict;

    @Mixin
    private LiveGallery live;

    @Mixin
    private InputOptions input;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Pipeline pipeline = new Pipeline(MatchSettings.of(Profile.PARTS));
        files.addAll(named);
        MeasureAdvice advice = new MeasureAdvice();
        Gallery taught = files.isEmpty()
                ? new GalleryIndexer(pipeline, Messages::warn)
                        .index(live.read())
                        .gallery()
                : null;
        List<Specimen> entries = taught != null
                ? taught.entries()
                : advice.watching(input.gallery()).entries(files, pipeline);
        List<GalleryCheck.Finding> findings = GalleryCheck.of(taught != null ? taught : new Gallery(entries, null));

        boolean table = output.format() == AnswerPrinter.Format.TABLE;
        Listing listing = table
                ? new Listing(output.format(), "kind", "message")
                : new Listing(output.format(), "kind", "label", "other", "tolerance", "message", "measures");
        for (GalleryCheck.Finding finding : findings) {
            if (table) {
                listing.add(finding.kind(), finding.message());
            } else {
                listing.add(finding.kind(), finding.label(), finding.other(), finding.tolerance(), finding.message());
            }
        }
        for (LabelReach label : LabelReach.of(pipeline.with(new Gallery(entries, null)))) {
            if (table) {
                listing.add(SMALLEST_FLAW, label.text());
            } else {
                listing.add(
                        SMALLEST_FLAW,
                        label.label(),
                        null,
                        Double.isFinite(label.smallestFlaw()) ? label.smallestFlaw() : null,
                        label.text());
            }
        }
        List<MeasureAdvice.Row> rows = advice.rows(entries);
        for (MeasureAdvice.Row row : rows) {
            if (table) {
                listing.add(row.kind(), row.message());
            } else {
                listing.add(row.kind(), row.label(), null, null, row.message(), row.measures());
            }
        }
        listing.print();
        long confused = findings.stream()
                .filter(finding -> finding.kind() == GalleryCheck.Kind.INDISTINGUISHABLE)
                .count();
        System.err.println("Entries checked: " + entries.size() + ". Pairs of labels that cannot be told apart: "
                + confused + ".");
        return strict && confused > 0 ? 1 : 0;
    }
}
