package dev.shapeline.core.descriptor.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.descriptor.Outlines;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.Vectors;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrainerTest {
    private static final DescriptorSettings SETTINGS = new DescriptorSettings(64, 1, 30);

    private static List<Specimen> samples(DescriptorSettings settings, int labels, int from, int to) {
        Pipeline untaught = new Pipeline(new MatchSettings(Profile.PAPER, 1, true, settings));
        return IntStream.range(0, labels)
                .boxed()
                .flatMap(label -> IntStream.range(from, to).mapToObj(i -> Outlines.strained(label, i, 0.1)))
                .map(untaught::teach)
                .toList();
    }

    private static double accuracy(Method method, TangentSource source, List<Specimen> taught) {
        Model model = new Trainer(SETTINGS, method, source).train(taught);
        List<Specimen> asked = samples(SETTINGS, 10, 10, 20);
        return asked.stream()
                        .filter(query -> nearest(model, taught, query).label().equals(query.label()))
                        .count()
                / (double) asked.size();
    }

    private static Specimen nearest(Model model, List<Specimen> taught, Specimen query) {
        double[] point = model.project(query.spectrum());
        return Collections.min(
                taught,
                Comparator.comparingDouble(entry -> Vectors.squaredDistance(model.project(entry.spectrum()), point)));
    }

    @ParameterizedTest
    @EnumSource
    void tangentsHelpWithOneSampleALabel(Method method) {
        List<Specimen> taught = samples(SETTINGS, 10, 0, 1);

        assertThat(accuracy(method, TangentSource.DEFORMATIONS, taught))
                .isGreaterThan(accuracy(method, TangentSource.NONE, taught) + 0.15);
    }

    @Property(tries = 60, seed = "6")
    void everyMethodLearnsTheSameFiniteModelInAnyOrder(
            @ForAll Method method,
            @ForAll TangentSource source,
            @ForAll Kernel kernel,
            @ForAll @IntRange(min = 2, max = 30) int labels,
            @ForAll long seed) {
        DescriptorSettings settings =
                new DescriptorSettings(16, 1, DescriptorSettings.BY_VARIANCE, kernel, null, null, false);
        Trainer trainer = new Trainer(settings, method, source);
        List<Specimen> taught = new ArrayList<>(samples(settings, labels, 0, 2));
        byte[] first = ModelFormat.toBytes(trainer.train(taught));
        Collections.shuffle(taught, new Random(seed));

        Model model = trainer.train(taught);

        assertThat(ModelFormat.toBytes(model)).isEqualTo(first);
        assertThat(model.project(taught.get(0).spectrum()))
                .isNotEqualTo(model.project(taught.get(1).spectrum()));
    }

    /** Labels differ along x and y, and the tangents say that x means nothing. */
    @Test
    void axesFollowWhatTheTangentsLeaveAlone() {
        Scatter scatter = Scatter.of(
                List.of(List.of(new double[] {0, 0}), List.of(new double[] {1, 1})),
                Scatter.moment(List.of(new double[] {1, 0}), 2));

        for (SimpleMatrix axes :
                List.of(Discriminants.lda(scatter), Discriminants.pcaLda(scatter), Discriminants.srda(scatter))) {
            assertThat(axes.get(0, 0) / axes.get(1, 0)).isCloseTo(0, within(0.03));
        }
    }

    @Test
    void refusesWhatCannotBeLearnedFrom() {
        Trainer trainer = new Trainer(SETTINGS, Method.LDA, TangentSource.DEFORMATIONS);
        Pipeline untaught = new Pipeline(new MatchSettings(Profile.PAPER, 1, true, SETTINGS));
        List<Specimen> twins = Stream.of("a", "b")
                .map(name -> untaught.teach(Outlines.named(name, Outlines.ELL)))
                .toList();

        assertThatThrownBy(() -> trainer.train(samples(SETTINGS, 1, 0, 3))).hasMessageContaining("two labels");
        assertThatThrownBy(() -> trainer.train(twins)).hasMessageContaining("same descriptor");
        assertThatThrownBy(() ->
                        new Trainer(SETTINGS, Method.LDA, TangentSource.NEIGHBOURS).train(samples(SETTINGS, 3, 0, 1)))
                .hasMessageContaining("two samples");
    }
}
