package dev.shapeline.core.part.gather;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.View;
import dev.shapeline.core.teach.Change;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.testing.Bolts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GatheringTest {
    private static final Pipeline LINE = new GalleryIndexer(MatchSettings.of(Profile.PARTS), fault -> {})
            .index(new Change("", Bolts.steps(Bolts.DISC), List.of()).after(GalleryState.EMPTY));

    /** Bins 1 to 3, as top and side. */
    private static final List<List<View>> KINDS =
            List.of(kind(Bolts.HEXAGON, 16), kind(Bolts.HEXAGON, 20), kind(Bolts.ROUND, 20));

    private static List<View> kind(Ring top, double length) {
        return Stream.of(Bolts.seen("top", 1, top), Bolts.seen("side", 1, Bolts.side(length)))
                .map(shape -> View.Post.of(LINE.gallery(), shape)
                        .orElseThrow()
                        .view(LINE, LINE.rectify(shape, null), shape, LINE.decide(shape), 0, 0, 0))
                .toList();
    }

    /** The offset says which part it is of. */
    private static Sighting sighting(int kind, int camera, int part, long time) {
        View seen = KINDS.get(kind).get(camera);
        View view = new View(
                seen.name(),
                seen.station(),
                seen.camera(),
                time,
                camera,
                part,
                seen.capture(),
                seen.answer(),
                seen.readings());
        return Sighting.of(view, 0);
    }

    /** All parts have one trigger. Views are lost, and after a crash the stored state gets some of them again. */
    @Property(tries = 60, seed = "1")
    void lostAndRepeatedViewsNeverGiveAWrongBinOrASecondResult(@ForAll long seed) {
        Random random = new Random(seed);
        List<Sighting> log = new ArrayList<>();
        List<Integer> kinds = new ArrayList<>();
        for (int part = 0; part < 12; part++) {
            kinds.add(random.nextInt(3));
            for (int camera = 0; camera < 2; camera++) {
                if (random.nextInt(5) > 0) {
                    log.add(sighting(kinds.get(part), camera, part, 1_500L * part + random.nextInt(400)));
                }
            }
        }
        log.sort(Comparator.comparingLong(one -> one.place().time()));
        Gathering gathering = new Gathering();
        List<Joined> decided = new ArrayList<>();
        for (int i = 0; i < log.size(); i++) {
            decided.addAll(gathering.see(log.get(i)));
            if (random.nextInt(4) == 0) {
                gathering = StoredFormat.read(StoredFormat.write(gathering), Gathering.class);
                for (Sighting again : log.subList(random.nextInt(i + 1), i + 1)) {
                    assertThat(gathering.see(again)).isEmpty();
                }
            }
        }
        decided.addAll(gathering.timeOut());

        assertThat(decided).map(part -> part.source().offset()).isNotEmpty().doesNotHaveDuplicates();
        assertThat(decided).allSatisfy(part -> {
            assertThat(part.answer().bin())
                    .isIn(0, kinds.get((int) part.source().offset()) + 1);
            assertThat(part.part().sightings())
                    .allMatch(seen -> seen.offset() == part.source().offset());
        });
    }
}
