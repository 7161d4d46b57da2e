package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class FolderIT {
    @TempDir
    Path folder;

    private static List<String> sent(TestLine line) {
        EventReader<Contour> reader =
                new EventReader<>(Codecs.CONTOUR, line.cluster().registry());
        return line.records(line.topics().contours().name()).stream()
                .map(record -> reader.read(record.value()))
                .map(contour -> contour.shape().capture().trigger() + (contour.defect() == null ? "" : "!"))
                .toList();
    }

    @Test
    void everyFileIsSentOnceWhenItIsWhole() throws IOException {
        Path drop = Files.createDirectory(folder.resolve("drop"));
        byte[] photo = Parts.photo(ELL, WEDGE);
        Path half = Files.write(drop.resolve("shot-1.png"), Arrays.copyOf(photo, photo.length / 2));
        Files.write(drop.resolve("shot-2.png"), Parts.photo());
        Files.writeString(drop.resolve("shot-3.png"), "no picture");
        Files.write(drop.resolve("shot-9.png.tmp"), photo);
        Path log = Files.writeString(drop.resolve("log-0.jsonl"), Parts.json(ELL, 4) + "\n");
        try (TestLine line = Parts.line(Map.of())) {
            line.serve();
            List<String> watch = line.command("send", "--watch", drop, "--trigger", "-(\\d+)", "--wait");
            try (Program first = new Program(folder, watch)) {
                eventually(() -> sent(line).containsAll(List.of("2!", "4")));
                Files.write(half, photo);
                eventually(() -> sent(line).contains("3!") && first.out().contains("bin 7"));
                assertThat(first.err()).contains("shot-3.png: not a PNG");
                assertThat(Program.run(folder, watch).err()).contains("another 'send --watch'");
            }
            // As if the process had died between the broker's word and its own note of it.
            Path ledger = drop.resolve(".shapeline-sent");
            List<String> notes = new ArrayList<>(Files.readAllLines(ledger));
            assertThat(notes.removeIf(note -> note.contains("shot-1") && note.contains("\"from\":{}")))
                    .isTrue();
            Files.writeString(ledger, String.join("\n", notes) + "\n{\"vers");
            Files.writeString(log, "junk\n" + Parts.json(WEDGE, 5) + "\n", StandardOpenOption.APPEND);
            try (Program second = new Program(folder, watch)) {
                eventually(() -> sent(line).contains("5"));
                Files.write(Files.createDirectory(drop.resolve("today")).resolve("shot-6.png"), Parts.photo(ELL));
                eventually(() -> sent(line).contains("6"));
                assertThat(second.terminate().status()).isZero();
            }
            assertThat(sent(line)).containsExactlyInAnyOrder("1", "1", "2!", "3!", "4", "0!", "5", "6");
        }
    }
}
