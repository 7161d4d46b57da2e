package dev.shapeline.cli;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.LinearModel;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.testing.Program.Result;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that drive a line, run in this JVM against a real broker. */
class LineCommandsIT {
    @TempDir
    Path folder;

    @AutoClose
    private final TestLine line = new TestLine();

    private Result run(Object... arguments) {
        PrintStream standard = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            int status = Main.commandLine()
                    .setErr(new PrintWriter(err))
                    .execute(line.command(arguments).toArray(String[]::new));
            return new Result(status, out.toString(UTF_8), err.toString());
        } finally {
            System.setOut(standard);
        }
    }

    private String ok(Object... arguments) {
        Result result = run(arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    private String fails(Object... arguments) {
        Result result = run(arguments);
        assertThat(result.status()).isOne();
        assertThat(result.err()).hasLineCount(1);
        return result.err();
    }

    private Path file(String name, Shape... shapes) throws IOException {
        return Files.write(
                folder.resolve(name + ".jsonl"),
                Stream.of(shapes).map(ShapeJson::line).toList());
    }

    @Test
    void eachChangeIsSeenByTheNextSend() throws IOException {
        line.serve();
        Path query = file("query", Samples.seen(WEDGE, "q"));
        assertThat(ok("gallery", "add", file("parts", ELL, WEDGE), "--note", "first shift"))
                .startsWith("Revision 2:");
        assertThat(ok("send", "--wait", "--format=jsonl", query)).contains("\"MATCHED\"", "\"galleryRevision\":2");
        assertThat(ok("gallery", "remove", "wedge")).startsWith("Revision 3:");
        assertThat(ok("send", "--wait", query)).contains("UNKNOWN");
        assertThat(ok("gallery", "list")).contains("ell-1").doesNotContain("wedge");
        assertThat(ok("gallery", "list", "--revision=2")).contains("wedge-1");
        assertThat(ok("gallery", "rollback", 2)).startsWith("Revision 4:");
        assertThat(ok("send", "--wait", query)).contains("MATCHED");
        assertThat(ok("gallery", "history"))
                .contains("first shift", "remove wedge", "rollback 2")
                .hasLineCount(4);
    }

    @Test
    void aMistakenCommandChangesNothing() throws IOException {
        ok("gallery", "add", file("parts", ELL, WEDGE));
        Shape flat = Shape.of("flat", "flat", Ring.of(0, 0, 1, 0));
        assertThat(fails("gallery", "add", file("more", ELL.withId("new"), flat)))
                .contains("more.jsonl", "flat");
        assertThat(fails("gallery", "add", "--model", folder.resolve("more.jsonl")))
                .contains("more.jsonl");
        assertThat(fails("gallery", "remove", "ell", "wegde")).contains("wegde");
        assertThat(fails("gallery", "rollback", 1)).contains("no revision 1");
        assertThat(fails("gallery", "rollback", 99)).contains("no revision 99");
        assertThat(fails("gallery", "list", "--topic-prefix=mistyped")).contains("mistyped-gallery");
        assertThat(line.records(line.topics().gallery().name())).hasSize(2);
    }

    @Test
    void anExportTeachesTheSameGalleryAgain() throws IOException {
        Shape full = new Shape(
                "Pärt \"7\"",
                "Träger",
                ELL.outline().moved(Similarity.of(1.0 / 3, 17, 50, 50, false)),
                List.of(Ring.of(51, 52, 53, 53, 51, 54)),
                0.083,
                new ImageSize(640, 480),
                null,
                null,
                Capture.NONE,
                new Teaching(0.3, false, "left", new Point(52, 55)));
        DescriptorSettings settings = Profile.PARTS.descriptor();
        byte[] model = ModelFormat.toBytes(new LinearModel(settings, "lda", new double[1][settings.dimensions()]));
        line.change(TestLine.entries(List.of(full, WEDGE.withTeaching(new Teaching(null, true, null, null))))
                .then(GalleryPlans.model(ModelFormat.fromBytes(model), "")));

        Path export = Files.writeString(
                folder.resolve("export.jsonl"), ok("gallery", "export", "--model", folder.resolve("m")));
        ok("gallery", "rollback", 0);
        ok("gallery", "add", export, "--model", folder.resolve("m"));
        GalleryClient log = line.gallery();
        GalleryState first = log.at(3);
        assertThat(log.at(6).entries()).isEmpty();
        assertThat(log.latest().entries()).containsExactlyInAnyOrderElementsOf(first.entries());
        assertThat(log.latest().modelBytes()).isEqualTo(model);
        ok("gallery", "remove", "--model");
        assertThat(log.latest().model()).isNull();
    }

    @Test
    void answersComeInTheOrderSentEvenWithEqualIdsAndABadLastLine() throws IOException {
        line.serve();
        line.teach(List.of(ELL, WEDGE));
        Path queries = file("queries", Samples.seen(ELL, "x"), Samples.seen(WEDGE, "y"), Samples.seen(WEDGE, "x"));
        Files.writeString(queries, "{broken\n", StandardOpenOption.APPEND);
        Result result = run("send", "--wait", queries);
        assertThat(result.out()).containsPattern("(?s)\nx +MATCHED +ell.*\ny +MATCHED +wedge.*\nx +MATCHED +wedge");
        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("queries.jsonl");
    }

    @Test
    void checkReadsTheLiveGalleryWhenNoFileIsNamed() {
        line.teach(List.of(ELL, WEDGE, ELL.withId("twin-1").withLabel("twin")));
        assertThat(ok("gallery", "check")).contains("INDISTINGUISHABLE", "twin");
    }

    @Test
    void sendSaysWhenNoServiceAnswers() throws IOException {
        Path query = file("query", ELL);
        assertThat(ok("send", query)).isEmpty();
        assertThat(fails("send", "--wait", "--timeout=1", query)).contains("is the service running?");
        assertThat(line.records(line.topics().contours().name())).hasSize(2);
    }

    @Test
    void aDeadLetterIsListedAndResentWithItsKeyAndHeaders() {
        String topic = line.topics().contours().name();
        try (TestLine impatient = new TestLine(line.cluster().settings().with(Setting.GALLERY_WAIT_MS, 0, "test"))) {
            impatient.serve();
            byte[] early = line.writer(Codecs.CONTOUR, topic).write(Contour.of(Samples.seen(ELL, "early\u001b[2J"), 1));
            Headers headers = new RecordHeaders().add("trace", new byte[] {1});
            line.write(new ProducerRecord<>(topic, 2, new byte[] {9}, early, headers));
            await().atMost(TestLine.PATIENCE).until(() -> !line.deadLetters().isEmpty());
            assertThat(ok("dead-letters", "list"))
                    .contains("2@0", "GALLERY_BEHIND", "early")
                    .doesNotContain("\u001b");
            assertThat(fails("dead-letters", "resend", "2@0", "3@3")).contains("3@3");

            line.teach(List.of(ELL));
            assertThat(ok("dead-letters", "resend", "2@0")).startsWith("Resent 1");
            await().atMost(TestLine.PATIENCE).until(() -> !line.answers().isEmpty());
            assertThat(line.records(line.topics().matches().name()))
                    .singleElement()
                    .satisfies(record -> {
                        assertThat(record.key()).containsExactly(9);
                        assertThat(record.headers()).containsAll(headers);
                    });
        }
    }

    @Test
    void settingsAreShownWithTheirOrigin() {
        assertThat(ok("settings", "--set=bearer.auth.token=hunter2"))
                .containsPattern("bearer.auth.token +\\*+ +flag")
                .doesNotContain("hunter2");
    }
}
