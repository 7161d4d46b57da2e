package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchCommandTest {
    private static final String ELL = "[[0,0],[60,0],[60,10],[20,10],[20,40],[0,40]]";
    private static final String WEDGE = "[[0,0],[90,0],[0,30]]";

    private final InputStream realIn = System.in;
    private final PrintStream realOut = System.out;
    private final PrintStream realErr = System.err;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @BeforeEach
    void capture() {
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void release() {
        System.setIn(realIn);
        System.setOut(realOut);
        System.setErr(realErr);
    }

    @Test
    void answersKeepTheirOrderAndSurviveALaterBadLine() throws IOException {
        String good = IntStream.range(0, 200)
                .mapToObj(i -> record("q" + i, i % 2 == 0 ? ELL : "[]"))
                .collect(Collectors.joining());
        Path queries = write("q.jsonl", good + "oops\n" + good);
        assertThat(match("--gallery", write("ell.json", ELL), "--threads", 3, queries))
                .isEqualTo(1);
        assertThat(field("id"))
                .isEqualTo(IntStream.range(0, 200).mapToObj(i -> "q" + i).toList());
        assertThat(field("verdict")).startsWith("MATCHED", "INVALID");
        assertThat(field("label")).startsWith("ell");
        assertThat(errors()).singleElement().asString().contains("q.jsonl, line 201");
    }

    @Test
    void aSlowPipeGetsEachAnswerAtOnce() throws IOException {
        Path gallery = write("ell.json", ELL);
        CompletableFuture<Integer> status;
        try (PipedOutputStream pipe = new PipedOutputStream()) {
            System.setIn(new PipedInputStream(pipe));
            status = CompletableFuture.supplyAsync(() -> match("--gallery", gallery, "--threads", 2, "-"));
            pipe.write(record("first", ELL).getBytes(StandardCharsets.UTF_8));
            pipe.flush();
            await().until(() -> out.toString(StandardCharsets.UTF_8).contains("first"));
        }
        assertThat(status.join()).isZero();
    }

    @Test
    void foldersGiveLabelsAndTheirClutterIsSkipped() throws IOException {
        write("g/ell/1.json", ELL);
        write("g/wedge/monday/1.json", WEDGE);
        write("g/wedge/cut.jsonl", "{\"id\":\"cut\",\"frame\":[640,480],\"points\":" + ELL + "}");
        write(
                "g/disc/a.json",
                "{\"imagePath\":\"a.jpg\",\"shapes\":[{\"shape_type\":\"circle\",\"points\":[[0,0],[9,0]]}]}");
        for (String clutter :
                List.of("README.txt", "ell/._1.json", ".git/a.json", "ell/notes.txt", "ell/a.heic", "disc/a.jpg")) {
            write("g/" + clutter, "words");
        }
        assertThat(match("--gallery", folder.resolve("g"), write("q.jsonl", record("a", WEDGE) + record("b", ELL))))
                .isZero();
        assertThat(field("label")).containsExactly("wedge", "ell");
        assertThat(errors()).hasSize(3);
        assertThat(String.join("\n", errors())).contains("a.heic", "notes.txt", "(cut)");
    }

    @Test
    void aGalleryWithARepeatedIdOrAnUnusableShapeIsRefused() throws IOException {
        Path query = write("q.json", ELL);
        assertThat(match("--gallery", write("twice.jsonl", record("a", ELL) + record("a", WEDGE)), query))
                .isEqualTo(1);
        assertThat(match("--gallery", write("flat.jsonl", record("b", "[[0,0],[1,1]]")), query))
                .isEqualTo(1);
        assertThat(errors().get(0)).contains("twice.jsonl, line 2", "\"a\"", "line 1");
        assertThat(errors().get(1)).contains("flat.jsonl, line 1 (b): cannot be taught");
    }

    @Test
    void teachingFlagsReachTheAnswer() throws IOException {
        Path gallery = write(
                "g.dxf",
                "0 SECTION 2 ENTITIES 0 LWPOLYLINE 70 1 10 0 20 0 10 90 20 0 10 0 20 -30 0 ENDSEC".replace(' ', '\n'));
        Path queries = write(
                "q.jsonl",
                record("a", WEDGE) + record("b", WEDGE.replace("90", "-90")) + record("c", "[[0,0],[900,0],[0,300]]"));
        int status = match(
                "--gallery",
                gallery,
                "--label=right",
                "--flipped-label=left",
                "--tolerance=0.25",
                "--mm-per-unit=2",
                "--entry-mm-per-unit=2",
                "--pick-point=10,-5",
                queries);
        assertThat(status).isZero();
        assertThat(field("label")).containsExactly("right", "left", "null");
        assertThat(field("tolerance")).startsWith("0.25");
        assertThat(Math.round(answers().get(0).at("/pickPoint/1").asDouble())).isEqualTo(5);
    }

    @Test
    void overlaysStayInTheirFolderAndApart() throws IOException {
        Path queries = write("q.jsonl", record("../a", ELL) + record("A", WEDGE) + record("", "[]"));
        assertThat(match("--gallery", write("ell.json", ELL), "--overlay", folder.resolve("out"), queries))
                .isZero();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("a.svg", "A~2.svg", "shape.svg");
        }
        assertThat(folder.resolve("out/a.svg")).content().contains("<svg", "MATCHED");
        assertThat(match("--gallery", folder.resolve("out"), "--overlay", folder.resolve("out"), queries))
                .isEqualTo(1);
    }

    @Test
    void overlaysKeepTheLettersOfAnyScript() throws IOException {
        Path queries = write("q.jsonl", record("Öse#2", ELL) + record("歯車".repeat(100), ELL));

        assertThat(match("--gallery", write("ell.json", ELL), "--overlay", folder.resolve("out"), queries))
                .isZero();

        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files.map(file -> URLDecoder.decode(file.getFileName().toString(), UTF_8)))
                    .hasSize(2)
                    .contains("Öse_2.svg")
                    .anyMatch(name -> name.endsWith("歯車歯車.svg"));
        }
    }

    private static String record(String id, String points) {
        return "{\"id\":\"" + id + "\",\"points\":" + points + "}\n";
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).resolve("..").normalize());
        return Files.writeString(folder.resolve(name), content);
    }

    private static int match(Object... arguments) {
        Stream<String> words = Stream.concat(
                Stream.of("match", "--format=jsonl"), Stream.of(arguments).map(String::valueOf));
        return Main.commandLine().execute(words.toArray(String[]::new));
    }

    private List<JsonNode> answers() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(out.toByteArray())
                .readAll();
    }

    private List<String> field(String name) throws IOException {
        return answers().stream().map(answer -> answer.path(name).asText()).toList();
    }

    private List<String> errors() {
        return err.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
