package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.Replay;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.Run;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cameras on a line with a real broker. */
class CamerasIT {
    private static final Shape ELL = Samples.ELL.withMmPerUnit(1.0).withTeaching(Teaching.NONE.withTolerance(0.3));

    @TempDir
    Path folder;

    @AutoClose
    private final TestLine line = new TestLine();

    private String ok(Object... arguments) {
        return Commands.run(0, line.command(arguments));
    }

    private String fails(Object... arguments) {
        return Commands.run(1, line.command(arguments));
    }

    /** Pixels of 0.5 by 0.25 mm, in a robot's frame whose origin is {@code shift} to the left. */
    private Path camera(double shift) throws IOException {
        Camera camera = new Camera(new Calibration(
                null,
                Lens.PINHOLE,
                new Homography(0.5, 0, shift, 0, -0.25, 0, 0, 0, 1),
                true,
                Ring.of(),
                PhotoSettings.AUTOMATIC));
        return Files.writeString(folder.resolve("at" + (int) shift + ".json"), camera.json());
    }

    private static Shape seen(String id, @Nullable String camera) {
        return Shape.of(id, null, ELL.outline().mapped(at -> new Point(2 * at.x(), 4 * at.y())))
                .withCamera(camera);
    }

    private Path file(Shape shape) throws IOException {
        return Files.writeString(folder.resolve(shape.id() + ".jsonl"), ShapeJson.line(shape));
    }

    private static long revision(String report) {
        return Long.parseLong(report.split("[ :]", -1)[1]);
    }

    @Test
    void anOutlineInWholePixelsTakesUnderThreeBytesAPoint() throws ExecutionException, InterruptedException {
        line.teach(List.of(ELL));
        line.serve();
        Conveyor belt = new Conveyor(1);
        long points = 0;
        for (int i = 0; i < 30; i++) {
            Shape part = belt.next().shape();
            points += part.outline().size()
                    + part.holes().stream().mapToInt(Ring::size).sum();
            line.send(List.of(part));
        }

        Admin admin = line.cluster().admin();
        List<Integer> brokers =
                admin.describeCluster().nodes().get().stream().map(Node::id).toList();
        long stored = admin.describeLogDirs(brokers).allDescriptions().get().values().stream()
                .flatMap(folders -> folders.values().stream())
                .flatMap(folder -> folder.replicaInfos().entrySet().stream())
                .filter(log ->
                        log.getKey().topic().equals(line.topics().contours().name()))
                .mapToLong(log -> log.getValue().size())
                .sum();

        System.out.println(stored + " bytes on disk for " + points + " points");
        assertThat((double) stored / points).isBetween(0.1, 3.0);
        assertThat(line.awaitAnswers(30)).hasSize(30);
    }

    @Test
    void aCalibrationChangesUnderLoadAndTheShiftReplaysEqual() throws IOException {
        line.teach(List.of(ELL));
        NavigableMap<Long, Integer> shifts = new TreeMap<>(Map.of(revision(ok("camera", "add", "belt", camera(0))), 0));
        line.serve();
        AtomicBoolean changing = new AtomicBoolean(true);
        AtomicInteger sent = new AtomicInteger();
        CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
            try (Sender sender = new Sender(line.cluster())) {
                Sender.Sending sending = sender.begin();
                while (changing.get()) {
                    sending.send(Contour.of(seen("q" + sent.get(), "belt"), 0), sent.getAndIncrement());
                    LockSupport.parkNanos(10_000_000);
                }
                sending.flush();
            }
        });
        try {
            for (int shift = 100; shift <= 200; shift += 100) {
                awaitAnswerAt(shifts.lastKey());
                shifts.put(revision(ok("camera", "add", "belt", camera(shift))), shift);
            }
            awaitAnswerAt(shifts.lastKey());
        } finally {
            changing.set(false);
        }
        load.join();
        await().atMost(TestLine.PATIENCE).until(() -> line.answers().size() >= sent.get());

        List<MatchEvent> answers = line.answers();
        double centroid = ELL.outline().centroid().x();
        assertThat(answers).hasSize(sent.get()).allSatisfy(event -> {
            assertThat(event.answer().verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(requireNonNull(requireNonNull(event.answer().fit()).world())
                            .x())
                    .isCloseTo(centroid + requireNonNull(shifts.get(event.galleryRevision())), within(0.01));
        });
        Run run = Run.quiet(2);
        Replay.asRecorded(new TopicArchive(line.cluster(), Range.ALL), run, warning -> {})
                .map(one -> one, one -> {});
        assertThat(run.counts().get(ReplayCounts.Kind.IDENTICAL)).isEqualTo(sent.get());
    }

    private void awaitAnswerAt(long revision) {
        await().atMost(TestLine.PATIENCE)
                .until(() -> line.answers().stream().anyMatch(event -> event.galleryRevision() == revision));
    }

    @Test
    void camerasAreAddedUsedTriedAndRemoved() throws IOException {
        line.serve();
        Path plain = file(seen("plain", null));
        Path named = file(seen("named", "belt"));
        assertThat(fails("send", "--camera=belt", plain)).contains("no such camera");
        long added = revision(ok("camera", "add", "belt", camera(0), "--ignore-holes"));
        ok("gallery", "add", "--camera=belt", "--tolerance=0.3", plain);
        assertThat(ok("camera", "list")).contains("belt", "mm");
        assertThat(Camera.parse(ok("camera", "export", "belt"))
                        .calibration()
                        .photo()
                        .ignoreHoles())
                .isTrue();
        assertThat(ok("send", "--wait", plain)).doesNotContain("MATCHED");
        assertThat(ok("replay", "--since=1h", "--camera", camera(0))).contains("MATCHED");
        assertThat(ok("send", "--wait", "--camera=belt", "--format=jsonl", plain))
                .contains("MATCHED", "\"rotationDeg\"");
        Path scaled = Files.writeString(
                folder.resolve("scaled.jsonl"),
                ShapeJson.line(seen("scaled", null).withMmPerUnit(1.0)));
        assertThat(ok("send", "--wait", "--camera=belt", "--format=jsonl", scaled))
                .contains("\"camera\":\"belt\"");
        assertThat(ok("send", "--wait", "--camera", camera(100), plain)).contains("MATCHED");
        assertThat(fails("send", "--camera=belt=" + camera(100), plain)).contains("another calibration");

        ok("gallery", "add", named);
        assertThat(fails("camera", "remove", "belt")).contains("named needs");
        ok("gallery", "remove", "named");
        ok("camera", "remove", "belt");
        assertThat(ok("send", "--wait", named)).contains("INVALID", "no camera belt");
        ok("gallery", "rollback", added);
        assertThat(ok("camera", "list")).contains("belt").hasLineCount(2);
    }
}
