package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.testing.OtherSchemas;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupTest {
    /** One step of every kind that adds to a gallery. */
    private static final List<GalleryEvent.Step> STEPS = List.of(
            FullEvents.GALLERY.step(),
            new GalleryEvent.Teach(Samples.WEDGE.withTeaching(Teaching.NONE.withView("top"))),
            new GalleryEvent.SetModel(ByteBuffer.wrap(new byte[] {1, 2, 3})),
            new GalleryEvent.SetCamera("left", "{}"),
            new GalleryEvent.SetRecipe("day", new Recipe(Map.of("wedge", 4), 7)),
            new GalleryEvent.SetStation("pair", new Station(List.of("left", "top"), 500, Map.of("top", 2), 256)),
            new GalleryEvent.UseRecipe("day", null),
            new GalleryEvent.UseRecipe("day", "left"));

    /** The kinds that leave nothing to save. */
    private static final Set<Class<?>> TAKING_AWAY =
            Set.of(GalleryEvent.Remove.class, GalleryEvent.Clear.class, GalleryEvent.Unreadable.class);

    @TempDir
    Path folder;

    private static GalleryState folded(List<GalleryEvent.Step> steps) {
        GalleryFold fold = new GalleryFold();
        steps.forEach(step -> fold.apply(new GalleryEvent(step, null, null), 40, 0));
        return fold.state();
    }

    private Path saved() {
        Path file = folder.resolve("line.backup");
        new Backup(folded(STEPS), "profile=parts").write(file);
        return file;
    }

    @Test
    void noKindOfActionIsLeftOut() throws ReflectiveOperationException {
        Set<Class<?>> kinds = new HashSet<>(TAKING_AWAY);
        STEPS.forEach(step -> kinds.add(step.getClass()));
        assertThat(kinds)
                .as("a new kind of step needs a sample in STEPS")
                .containsExactlyInAnyOrder(GalleryEvent.Step.class.getPermittedSubclasses());
        GalleryState whole = folded(STEPS);
        for (RecordComponent part : GalleryState.class.getRecordComponents()) {
            assertThat(part.getAccessor().invoke(whole))
                    .as(part.getName())
                    .isNotEqualTo(part.getAccessor().invoke(GalleryState.EMPTY));
        }

        assertThat(Backup.read(saved())).isEqualTo(new Backup(whole, "profile=parts"));
        assertThat(STEPS).noneMatch(step -> folded(List.of(step)).isEmpty());
    }

    @Test
    void aFileThatIsCutAnywhereOrDamagedInItsEventsIsRefused() throws IOException {
        Path file = saved();
        byte[] whole = Files.readAllBytes(file);

        for (int length = whole.length - 1; length >= 0; length -= length > whole.length - 400 ? 1 : 499) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Backup.read(file))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith(file.toString());
        }
        whole[whole.length - 40] ^= 1;
        Files.write(file, whole);
        assertThatThrownBy(() -> Backup.read(file)).hasMessageContaining("damaged");
    }

    @Test
    void anExportIsNoBackup() throws IOException {
        Path export = Files.writeString(folder.resolve("export.jsonl"), "{\"id\": \"a\"}");

        assertThatThrownBy(() -> Backup.read(export)).hasMessageContaining("not a file that 'shapeline backup' wrote");
    }

    @ParameterizedTest
    @CsvSource({"1, action RETIRE", "2, needs a later release"})
    void whatALaterReleaseAddsIsNeverDropped(String version, String reason) throws IOException {
        Path file = folder.resolve("later.backup");
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
            out.setMeta("shapeline.backup.version", version)
                    .setMeta("shapeline.events", 1)
                    .setMeta("shapeline.revision", 1)
                    .create(OtherSchemas.withNewAction(), file.toFile())
                    .append(OtherSchemas.event(OtherSchemas.withNewAction(), "RETIRE")
                            .build());
        }

        assertThatThrownBy(() -> Backup.read(file)).hasMessageContaining(reason);
    }
}
