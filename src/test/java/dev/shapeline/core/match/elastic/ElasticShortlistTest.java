package dev.shapeline.core.match.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.Profile;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ElasticShortlistTest {
    /** Puts two spectra at one point, and all others at another. */
    private record Pairing(Specimen first, Specimen second) implements Model {
        @Override
        public DescriptorSettings settings() {
            return Profile.ORGANIC.descriptor();
        }

        @Override
        public double[] project(double[] spectrum) {
            boolean paired = Arrays.equals(spectrum, first.spectrum()) || Arrays.equals(spectrum, second.spectrum());
            return new double[] {paired ? 1 : 0};
        }
    }

    @Test
    void aModelThatArrivesLaterBringsInWhatItFindsNear() {
        Gallery gallery = Organic.gallery(Leaves.gallery(200, 1));
        List<Signature> signatures = gallery.entries().stream()
                .map(entry -> Signature.of(entry.silhouette()))
                .toList();
        Specimen query = Organic.teach(Leaves.specimen(0, 1));
        ElasticShortlist plain = new ElasticShortlist(gallery, signatures, null);
        double[] coarse = plain.coarse(Probe.of(Signature.of(query.silhouette())), entry -> 0);
        int[] chosen = plain.choose(query, coarse);
        int missed = IntStream.range(0, signatures.size())
                .filter(i -> Arrays.binarySearch(chosen, i) < 0)
                .max()
                .orElseThrow();

        Model model = new Pairing(query, gallery.entries().get(missed));
        ElasticShortlist learned = new ElasticShortlist(new Gallery(gallery.entries(), model), signatures, plain);

        assertThat(learned.choose(query, coarse)).contains(missed);
    }
}
