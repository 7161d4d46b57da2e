package dev.shapeline.line.service;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.PartSearch;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.Replay;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.ReplayedParts;
import dev.shapeline.study.replay.Run;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.study.report.ShiftFigures;
import dev.shapeline.testing.Bolts;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A station's open parts under kill -9, with a second instance that takes them over. */
@Slow
class StationCrashIT {
    private static final int PARTS = 30;
    private static final List<Ring> TOPS = List.of(Bolts.HEXAGON, Bolts.HEXAGON, Bolts.ROUND);
    private static final List<Ring> SIDES = List.of(Bolts.side(16), Bolts.side(20), Bolts.side(20));

    @TempDir
    Path folder;

    private static List<Shape> views(String camera, List<Ring> outlines, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(part -> Bolts.seen(camera, part, outlines.get(part % 3)))
                .toList();
    }

    private static String bin(Decision decision) {
        return decision.trigger() + "=" + decision.bin();
    }

    @Test
    void eachPartReachesTheGateOnceAndEverythingElseCountsItOnce() {
        Settings settings = TestLine.freshSettings()
                .with(Setting.DEADLINE_MS, 600_000, "test")
                .with(Setting.WATCH_ENABLED, false, "test");
        try (TestLine line = new TestLine(settings);
                Outcomes outcomes = new Outcomes(line.cluster());
                Program doomed = new Program(folder, line.command("serve", "--http-port", 0))) {
            List<Decision> given = new CopyOnWriteArrayList<>();
            outcomes.listen(new Outcomes.Listener() {
                @Override
                public void add(Outcome outcome) {
                    given.add(outcome.decision(System.currentTimeMillis()));
                }

                @Override
                public void tick() {}
            });
            line.change(any ->
                    new Change("test", Bolts.steps(new Station(List.of("top", "side"), 600_000)), List.of()));
            doomed.awaitReady();

            // These wait in the changelog. The later ones are under way at the kill, or decided and not committed.
            line.send(views("top", TOPS, 0, 10));
            TestLine.eventually(() -> line.records(line.topics().prefix() + "-open-parts-changelog")
                            .size()
                    >= 10);
            line.begin(MatchSettings.of(Profile.PARTS));
            line.send(views("top", TOPS, 10, PARTS));
            line.send(views("side", SIDES, 5, 20));
            TestLine.eventually(() -> !given.isEmpty());
            doomed.kill();
            line.send(views("side", SIDES, 0, 5));
            line.send(views("side", SIDES, 20, PARTS));
            TestLine.eventually(() -> given.size() >= PARTS);

            List<String> wanted = IntStream.range(0, PARTS)
                    .mapToObj(part -> part + "=" + (part % 3 + 1))
                    .toList();
            assertThat(given).map(StationCrashIT::bin).containsExactlyInAnyOrderElementsOf(wanted);
            assertThat(PartSearch.find(line.cluster(), "7", 10, TestLine.PATIENCE)
                            .parts())
                    .singleElement()
                    .satisfies(part -> assertThat(part.views())
                            .extracting(view -> requireNonNull(view.contour()).id())
                            .containsExactly("top7", "side7"));
            ShiftFigures figures = ShiftFigures.read(line.cluster(), Range.ALL, Run.quiet(1));
            assertThat(figures.parts()).isEqualTo(PARTS);

            List<String> replayed = new ArrayList<>();
            ReplayedParts again = new ReplayedParts(part ->
                    replayed.add(part.capture().trigger() + "=" + part.answer().bin()));
            Run run = Run.quiet(1);
            Replay.asRecorded(new TopicArchive(line.cluster(), Range.ALL), run, warning -> {})
                    .map(ReplayedParts.Seen::of, again::add);
            again.end();
            assertThat(replayed).containsExactlyInAnyOrderElementsOf(wanted);
            assertThat(run.counts().get(ReplayCounts.Kind.IDENTICAL)).isEqualTo(2L * PARTS);

            line.change(RecipePlans.set("day", Recipe.parse(List.of("hex-16=1", "hex-20=2", "round-20=4"), 0)));
            Commands.run(3, line.command("replay", "--diff", "--max-changed-bins", 0));
        }
    }
}
