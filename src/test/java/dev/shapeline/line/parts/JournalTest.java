package dev.shapeline.line.parts;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.gather.Gathering;
import dev.shapeline.core.part.gather.Sighting;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.testing.Bolts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JournalTest {
    private static final Pipeline LINE = new GalleryIndexer(MatchSettings.of(Profile.PARTS), fault -> {})
            .index(new Change("", Bolts.beltSteps(), List.of()).after(GalleryState.EMPTY));

    @Test
    void aCrashAtAnyContourLeavesTheDecisionsAsTheyAre() {
        List<Sighting> log = new ArrayList<>();
        for (Shape contour : Bolts.film(75)) {
            log.add(requireNonNull(Sighting.of(
                    LINE,
                    () -> LINE.rectify(contour, null),
                    contour,
                    LINE.decide(contour),
                    new Sighting.Place(0, log.size(), log.size()))));
        }
        Gathering steady = new Gathering();
        List<Joined> wanted =
                log.stream().flatMap(one -> steady.see(one).stream()).toList();

        List<Joined> decided = new ArrayList<>();
        byte[] stored = null;
        for (int i = 0; i < log.size(); i++) {
            Gathering restored = stored == null ? new Gathering() : Journal.read(stored);
            log.subList(Math.max(0, i - 5), i + 1).forEach(one -> decided.addAll(restored.see(one)));
            stored = Journal.after(stored, restored, StoredFormat.write(log.get(i)), Integer.MAX_VALUE);
        }

        assertThat(decided).hasSize(3).isEqualTo(wanted);
    }
}
