package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.client.History;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    /**
     * Never write this file again: it stands for the recordings that users have kept. The ell was taught, an ell and a
     * wedge were sent, the wedge was taught, both were sent again, and then three stray bytes.
     */
    static final Path VERSION_1 = Path.of("src/test/resources/dev/shapeline/study/replay/version-1.avro");

    @TempDir
    Path folder;

    @Test
    void version1StillReplays() {
        Shift shift = Shift.asRecorded(new Recording(VERSION_1, Range.ALL));

        assertThat(shift.ids()).containsExactly("early0", "early1", "late0", "late1");
        assertThat(shift.replayed())
                .map(one -> requireNonNull(one.recorded()).answer().verdict())
                .containsExactly(Verdict.MATCHED, Verdict.UNKNOWN, Verdict.MATCHED, Verdict.MATCHED);
        assertThat(shift.replayed()).noneMatch(Replayed::isChanged);
        assertThat(shift.replayed())
                .map(one -> one.pipeline().gallery().entries().size())
                .containsExactly(1, 1, 2, 2);
        assertThat(shift.counts().get(Kind.SAME_DECISION)).isEqualTo(4);
        assertThat(shift.counts().get(Kind.UNDECODABLE)).isEqualTo(1);
    }

    @Test
    void aRangeOfARecordingIsARecording() {
        Path part = folder.resolve("new/part.avro");
        Range middle = new Range(null, null, List.of(Range.Span.parse("1..3")));
        Recorder.save(new Recording(VERSION_1, middle), part, Run.quiet(1));

        Shift shift = Shift.asRecorded(new Recording(part, Range.ALL));

        assertThat(shift.ids()).containsExactly("early1", "late0");
        assertThat(shift.replayed().get(0).stored().key()).asString().isEqualTo("early1");
        assertThat(shift.replayed().get(0).stored().headers()).isNotEmpty();
    }

    @Test
    void aFileCutAnywhereIsRefusedByName() throws IOException {
        byte[] whole = Files.readAllBytes(VERSION_1);
        Path file = folder.resolve("cut.avro");
        for (int length = whole.length - 1; length >= 0; length -= 37) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Shift.asRecorded(new Recording(file, Range.ALL)))
                    .hasMessageStartingWith(file + ": ");
        }
    }

    @Test
    void aChangedByteIsNoticed() throws IOException {
        byte[] bytes = Files.readAllBytes(VERSION_1);
        bytes[bytes.length - 200] ^= 1;
        Path file = Files.write(folder.resolve("damaged.avro"), bytes);

        assertThatThrownBy(() -> Shift.asRecorded(new Recording(file, Range.ALL)))
                .hasMessageContaining("damaged after byte");
    }

    @Test
    void aMissingBlockIsNoticedWhereItWas() throws IOException {
        Path whole = folder.resolve("whole.avro");
        Recorder.save(new Recording(VERSION_1, Range.ALL), whole, Run.quiet(1));
        List<Object> entries = new ArrayList<>();
        try (DataFileReader<Object> in = new DataFileReader<>(whole.toFile(), new GenericDatumReader<>())) {
            in.forEach(entries::add);
        }

        for (Object missing : entries.subList(0, entries.size() - 1)) {
            Path file = folder.resolve("gap.avro");
            try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
                out.setMeta(RecordingFormat.VERSION_KEY, "1")
                        .setMeta(RecordingFormat.TOPIC_KEY, "t")
                        .create(RecordingFormat.ENTRY, file.toFile());
                for (Object entry : entries) {
                    if (!entry.equals(missing)) {
                        out.append(entry);
                        out.sync();
                    }
                }
            }
            assertThatThrownBy(() -> Shift.asRecorded(new Recording(file, Range.ALL)))
                    .hasMessageStartingWith(file + ": has a block missing");
        }
    }

    @Test
    void aFailedSaveLeavesTheOlderFile() throws IOException {
        byte[] whole = Files.readAllBytes(VERSION_1);
        Path cut = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, whole.length - 30));
        Path kept = Files.write(folder.resolve("kept.avro"), whole);

        assertThatThrownBy(() -> Recorder.save(new Recording(cut, Range.ALL), kept, Run.quiet(1)))
                .hasMessageContaining("cut short");
        assertThat(kept).hasBinaryContent(whole);
    }

    @Test
    void aLaterVersionIsRefused() throws IOException {
        Path file = folder.resolve("later.avro");
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
            out.setMeta(RecordingFormat.VERSION_KEY, "2").create(RecordingFormat.END, file.toFile());
        }

        assertThatThrownBy(() -> new Recording(file, Range.ALL)).hasMessageContaining("version 2");
    }

    @Test
    void revisionsComeInAnyOrder() {
        History history = new Recording(VERSION_1, Range.ALL).history(new ReplayCounts());

        assertThat(history.latest().entries()).containsExactlyInAnyOrder(Samples.ELL, Samples.WEDGE);
        assertThat(history.at(1).entries()).containsExactly(Samples.ELL);
        assertThat(history.at(0).entries()).isEmpty();
        assertThatThrownBy(() -> history.at(3)).hasMessageContaining("no revision 3");
        assertThat(history.at(2).entries()).hasSize(2);
    }
}
