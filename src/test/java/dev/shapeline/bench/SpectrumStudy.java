package dev.shapeline.bench;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.elastic.ElasticIndex;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.rigid.RigidIndex;
import dev.shapeline.core.match.spectral.SpectralIndex;
import dev.shapeline.core.match.spectral.TangentDistance;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.input.ShapeFiles;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the kernel PCA spectrum contributes: decides every query twice, the second time with all spectra replaced by one
 * constant.
 *
 * <p>Arguments: a profile, then a gallery file and a query file, or one labelled file and how many shapes of each label
 * to teach, or a number of parts to generate.
 */
public final class SpectrumStudy {
    private SpectrumStudy() {}

    public static void main(String[] arguments) {
        MatchSettings settings = MatchSettings.of(Map.of("profile", arguments[0]));
        List<Shape> taught = new ArrayList<>();
        List<Shape> asked = new ArrayList<>();
        if (arguments.length == 2) {
            taught.addAll(Catalogue.parts(Integer.parseInt(arguments[1]), 1));
            Stream.generate(new Conveyor(1, taught)::next).limit(1000).forEach(part -> asked.add(part.labelled()));
        } else if (arguments[2].matches("\\d+")) {
            Map<String, Integer> counts = new HashMap<>();
            int each = Integer.parseInt(arguments[2]);
            ShapeFiles.read(
                    Path.of(arguments[1]),
                    shape -> (counts.merge(shape.labelOrId(), 1, Integer::sum) <= each ? taught : asked)
                            .add(Samples.atAnySize(shape)));
        } else {
            ShapeFiles.read(Path.of(arguments[1]), taught::add);
            ShapeFiles.read(Path.of(arguments[2]), asked::add);
        }
        Pipeline pipeline = new Pipeline(settings);
        double[] flat = new double[settings.descriptor().length()];
        Arrays.fill(flat, 1);
        List<Answer> with = decide("spectrum", settings, taught, asked, pipeline::teach);
        List<Answer> without = decide(
                "constant",
                settings,
                taught,
                asked,
                shape -> new Specimen(shape, Silhouette.of(shape), settings.descriptor(), flat, Double.NaN));
        long changed = IntStream.range(0, asked.size())
                .filter(i -> with.get(i).verdict() != without.get(i).verdict()
                        || !Objects.equals(with.get(i).label(), without.get(i).label()))
                .count();
        System.out.println(changed + " of " + asked.size() + " verdicts changed");
    }

    private static List<Answer> decide(
            String name,
            MatchSettings settings,
            List<Shape> taught,
            List<Shape> asked,
            Function<Shape, Specimen> describe) {
        Index empty = switch (settings.profile()) {
            case PARTS -> new RigidIndex();
            case ORGANIC -> new ElasticIndex(settings.caution());
            case PAPER ->
                new SpectralIndex(settings.descriptor(), SpectralIndex.Form.RANGE_SCALED, TangentDistance.NONE);
        };
        Index index = empty.reindex(new Gallery(taught.stream().map(describe).toList(), null));
        List<Answer> answers = asked.stream()
                .map(describe.andThen(Workpiece::new))
                .map(query -> index.propose(query, index.describe(query), 1).answer())
                .toList();
        long right = IntStream.range(0, asked.size())
                .filter(i -> answers.get(i)
                        .candidates()
                        .get(0)
                        .label()
                        .equals(asked.get(i).label()))
                .count();
        long matched = answers.stream()
                .filter(answer -> answer.verdict() == Verdict.MATCHED)
                .count();
        System.out.println(name + ": " + matched + " matched; the first candidate has the query's label for " + right);
        return answers;
    }
}
