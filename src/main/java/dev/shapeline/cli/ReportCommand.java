package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.Run;
import dev.shapeline.study.report.ShiftCsv;
import dev.shapeline.study.report.ShiftFigures;
import dev.shapeline.study.report.ShiftPage;
import java.nio.file.Path;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Report a shift: counts, Ppk, Cpk and control charts, as HTML and CSV.")
final class ReportCommand implements Runnable {
    @Option(names = "--out", paramLabel = "FILE", description = "The page to write (standard output, unless --csv).")
    private @Nullable Path out;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write the figures for a spreadsheet.")
    private @Nullable Path csv;

    @Mixin
    private RangeOptions chosen;

    @Mixin
    private ClusterOptions line;

    @Mixin
    private ThreadsOption threads;

    @Override
    public void run() {
        Range range = chosen.range();
        if (out != null
                && csv != null
                && out.toAbsolutePath().normalize().equals(csv.toAbsolutePath().normalize())) {
            throw new IllegalArgumentException("--out and --csv name the same file");
        }
        try (Cluster cluster = line.connect()) {
            ShiftFigures figures = read(cluster, range);
            figures.notes().forEach(Messages::warn);
            if (figures.parts() == 0) {
                Messages.warn("no part passed in this range");
            }
            if (csv != null) {
                OutputFile.write(csv, ShiftCsv.of(figures).getBytes(UTF_8));
            }
            if (out != null || csv == null) {
                String name = cluster.settings().text(Setting.TOPIC_PREFIX);
                OutputFile.writeOrPrint(out, ShiftPage.of(figures, name, range, ZoneId.systemDefault()));
            }
        }
    }

    private ShiftFigures read(Cluster cluster, Range range) {
        try (PhaseBars bars = new PhaseBars(false)) {
            return ShiftFigures.read(cluster, range, new Run(threads.count(), new ReplayCounts(), bars));
        }
    }
}
