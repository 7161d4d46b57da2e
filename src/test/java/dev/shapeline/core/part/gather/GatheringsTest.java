package dev.shapeline.core.part.gather;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.follow.Glimpse;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.testing.Bolts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatheringsTest implements Gatherings.Listener {
    private static final Pipeline LINE = new GalleryIndexer(MatchSettings.of(Profile.PARTS), fault -> {})
            .index(new Change("", Bolts.beltSteps(), List.of()).after(GalleryState.EMPTY));

    private final Gatherings gatherings = new Gatherings(this);
    private final List<String> bins = new ArrayList<>();
    private int faults;
    private long offset;
    private long time;

    @Override
    public void decided(Joined part, Gathering by) {
        bins.add(part.capture().trigger() + "=" + part.answer().bin());
    }

    @Override
    public void failed(Gathering gathering, RuntimeException fault) {
        faults++;
    }

    private Sighting sighting(Shape contour) {
        return requireNonNull(Sighting.of(
                LINE,
                () -> LINE.rectify(contour, null),
                contour,
                LINE.binned(LINE.decide(contour), contour),
                new Sighting.Place(0, offset++, time)));
    }

    /** The film, with so many faults while only the first bolt is in view. */
    private void film(int failures) {
        for (Shape contour : Bolts.film(65)) {
            gatherings.see(sighting(contour), 0);
            for (int i = 0; i < failures && contour.id().equals("f12#0"); i++) {
                Sighting sound = sighting(contour);
                Glimpse unnumbered = new Glimpse(
                        Capture.NONE, requireNonNull(sound.glimpse()).seen(), null, List.of());
                gatherings.see(new Sighting(sound.key(), sound.whole(), sound.place(), 0, null, unnumbered), 0);
            }
        }
        gatherings.end();
        assertThat(faults).isEqualTo(failures);
    }

    @Test
    void aFaultGivesTheOpenPartBinZeroOnceAndSparesTheNext() {
        film(1);

        assertThat(bins).containsExactly("1=0", "2=2", "3=0");
    }

    @Test
    void aSenderThatIsStartedAgainMayHaveDroppedItsFirstFrames() {
        List<Shape> film = Bolts.film(75);
        film.forEach(contour -> gatherings.see(sighting(contour), time));
        time += 20_000;
        film.stream().skip(3).forEach(contour -> gatherings.see(sighting(contour), time));

        assertThat(bins).containsExactly("1=1", "2=2", "3=0", "4=1", "5=2", "6=0");
    }

    @Test
    void aPartThatIsFoundAgainAfterSeveralFaultsGetsNoBin() {
        film(2);

        assertThat(bins).containsExactly("1=0", "2=0", "3=2", "4=0");
    }
}
