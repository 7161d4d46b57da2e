package dev.shapeline.study.replay;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.cli.Commands;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandIT {
    @TempDir
    Path folder;

    @Test
    void aLineIsReplayedToATopicWithItsOwnSettingsAndLeftAlone() throws Exception {
        try (TestLine line = new TestLine()) {
            line.teach(List.of(ELL, WEDGE));
            line.serve(MatchSettings.of(Profile.PAPER));
            List<MatchEvent> live = line.ask(Samples.queries("q", 6));
            List<String> groups = groups(line);
            String topic = line.topics().prefix() + "-trial";

            Program.Result result = Commands.result(line.command("replay", "--since", "1h", "--out-topic", topic));

            assertThat(result.status()).as(result.err()).isZero();
            assertThat(result.out()).isEmpty();
            EventReader<MatchEvent> events =
                    new EventReader<>(Codecs.MATCH, line.cluster().registry());
            assertThat(line.records(topic))
                    .allMatch(
                            record -> events.read(record.value()).answer().id().equals(new String(record.key(), UTF_8)))
                    .map(record -> events.read(record.value()))
                    .containsExactlyInAnyOrderElementsOf(live);
            assertThat(line.answers()).hasSize(6);
            assertThat(groups).containsAll(groups(line));
        }
    }

    @Test
    void diffShowsWhatACandidateWouldMove() throws IOException {
        Program.Result result = replay("--diff", "--remove", "ell", "--add", file(ELL.withLabel("brac\u001bket")));

        assertThat(result.out().lines().map(row -> row.replaceAll(" +", " ")))
                .containsExactly(
                        "ID PLACE RECORDED REPLAYED NOTE",
                        "early0 0@0 MATCHED ell MATCHED brac\\u001bket",
                        "early1 0@1 UNKNOWN MATCHED wedge",
                        "late0 0@2 MATCHED ell MATCHED brac\\u001bket",
                        "",
                        "LABEL VERDICT RECORDED REPLAYED GAINED LOST FROM OTHER BIN",
                        "brac\\u001bket MATCHED 0 2 2 0 2",
                        "ell MATCHED 2 0 0 2 0",
                        "wedge MATCHED 1 2 1 0 0",
                        "- UNKNOWN 1 0 0 1 0",
                        "3 of 4 decisions changed");
        assertThat(result.err()).contains("a candidate gallery", "undecodable: 1");
        assertThat(result.status()).isZero();
    }

    @Test
    void diffAsJsonHoldsOnlyAnswers() throws IOException {
        Program.Result result = replay("--diff", "--revision", "1", "--format", "jsonl");

        assertThat(result.out()).hasLineCount(1);
        JsonNode change = new ObjectMapper().readTree(result.out());
        assertThat(change.path("id").asText()).isEqualTo("late1");
        assertThat(change.path("verdict").asText()).isEqualTo("UNKNOWN");
        assertThat(change.path("galleryRevision").asLong()).isEqualTo(1);
        assertThat(change.at("/recorded/label").asText()).isEqualTo("wedge");
        assertThat(result.err()).contains("1 of 4 decisions changed");
    }

    @Test
    void candidateFilesAndSettingsReplaceThePublishedOnes() throws IOException {
        Program.Result result = replay("--gallery", file(WEDGE), "--profile", "organic", "--format", "jsonl");

        assertThat(result.out().lines())
                .hasSize(4)
                .allSatisfy(answer -> assertThat(answer)
                        .contains("profile=organic", "\"galleryRevision\":-1")
                        .doesNotContain("ell-1"));
    }

    @Test
    void aFlagThatWouldBeIgnoredIsRefused() {
        Program.Result result = replay("--as-recorded", "--revision", "1", "--top", "2");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("leave out --top, --revision");
    }

    private Program.Result replay(String... flags) {
        Stream<String> source = Stream.of(
                "replay",
                "--recording",
                RecordingTest.VERSION_1.toAbsolutePath().toString());
        return Commands.result(Stream.concat(source, Stream.of(flags)).toList());
    }

    private String file(Shape entry) throws IOException {
        return Files.writeString(folder.resolve("candidate.jsonl"), ShapeJson.line(entry) + "\n")
                .toString();
    }

    private static List<String> groups(TestLine line) throws Exception {
        return line.cluster().admin().listGroups().all().get().stream()
                .map(GroupListing::groupId)
                .toList();
    }
}
