package dev.shapeline.bench;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.Vectors;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.match.rigid.Occlusion;
import dev.shapeline.core.match.rigid.RigidIndex;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.ShapeFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Measures the {@code parts} profile's shortlist against fitting every entry, and its answers under occlusion.
 *
 * <p>Arguments: {@code recall}, {@code spectrum} or {@code occlusion}, then a gallery file and a query file, or one labelled file whose
 * first shape of each label is taught.
 */
public final class PartsStudy {
    private final Pipeline untaught = new Pipeline(MatchSettings.of(Profile.PARTS));
    private final List<Shape> queries = new ArrayList<>();
    private final Gallery gallery;

    private PartsStudy(Path first, List<Path> others) {
        List<Specimen> entries = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        ShapeFiles.read(first, shape -> {
            if (!others.isEmpty() || labels.add(shape.labelOrId())) {
                entries.add(untaught.teach(shape));
            } else {
                queries.add(shape);
            }
        });
        others.forEach(file -> ShapeFiles.read(file, queries::add));
        gallery = new Gallery(entries, null);
    }

    public static void main(String[] arguments) {
        List<Path> files = List.of(arguments).stream().skip(1).map(Path::of).toList();
        PartsStudy study = new PartsStudy(files.get(0), files.subList(1, files.size()));
        if (arguments[0].equals("recall")) {
            study.recall();
        } else if (arguments[0].equals("spectrum")) {
            study.spectrum();
        } else {
            study.occlusion();
        }
    }

    private void recall() {
        RigidIndex index = new RigidIndex().reindex(gallery);
        int matched = 0;
        int same = 0;
        int wrong = 0;
        for (Shape shape : queries) {
            Workpiece query = new Workpiece(untaught.teach(shape));
            Answer all = index.proposeExhaustively(query).answer();
            Answer few = index.propose(query, index.describe(query), 1).answer();
            boolean agree = all.verdict() == few.verdict() && Objects.equals(all.label(), few.label());
            matched += all.verdict() == Verdict.MATCHED ? 1 : 0;
            same += all.verdict() == Verdict.MATCHED && agree ? 1 : 0;
            wrong += few.verdict() == Verdict.MATCHED && !agree ? 1 : 0;
        }
        System.out.printf(
                "%d queries: fitting every entry matches %d, the shortlist %d of those and %d others%n",
                queries.size(), matched, same, wrong);
    }

    /** How far the spectrum of a matched part lies from its entry's, which sets how far rivals are looked for. */
    private void spectrum() {
        Pipeline pipeline = untaught.with(gallery);
        List<double[]> pairs = new ArrayList<>();
        for (Shape shape : queries) {
            Answer answer = pipeline.decide(shape);
            if (answer.verdict() == Verdict.MATCHED) {
                Specimen query = untaught.teach(shape);
                Specimen entry =
                        requireNonNull(gallery.entry(answer.candidates().get(0).entryId()));
                double size = query.logSize() - entry.logSize();
                double squares = Vectors.squaredDistance(
                        Descriptor.logForm(query.spectrum()), Descriptor.logForm(entry.spectrum()));
                double rms = requireNonNull(answer.fit()).deviation().rms() / new Template(entry).unit;
                pairs.add(new double[] {Math.sqrt(squares + (Double.isNaN(size) ? 0 : size * size)), rms});
            }
        }
        double[] distances =
                pairs.stream().mapToDouble(pair -> pair[0]).sorted().toArray();
        double[] slopes =
                pairs.stream().mapToDouble(pair -> pair[0] / pair[1]).sorted().toArray();
        int n = pairs.size();
        System.out.printf(
                Locale.ROOT,
                "%d matched. Distance: median %.4f, p99 %.4f, most %.4f. Over the rms in radii: median %.1f, p99 %.1f%n",
                n,
                distances[n / 2],
                distances[n * 99 / 100],
                distances[n - 1],
                slopes[n / 2],
                slopes[n * 99 / 100]);
    }

    /** Hides part of each query that is matched when whole, and asks for the same label first. */
    private void occlusion() {
        Pipeline pipeline = untaught.with(gallery);
        List<Shape> good = new ArrayList<>();
        for (Shape query : queries) {
            Answer whole = pipeline.decide(query);
            if (whole.verdict() == Verdict.MATCHED) {
                good.add(query.withLabel(whole.label()));
            }
        }
        for (Occlusion kind : Occlusion.values()) {
            for (double share : new double[] {0.1, 0.2}) {
                SplittableRandom random = new SplittableRandom(1);
                int first = 0;
                int wrongBin = 0;
                double seen = 0;
                for (Shape query : good) {
                    Answer answer = pipeline.decide(kind.apply(query, share, random));
                    if (answer.fit() != null
                            && answer.candidates().get(0).label().equals(query.label())) {
                        first++;
                        seen += Objects.requireNonNull(answer.fit().seen());
                    } else if (answer.verdict() == Verdict.MATCHED) {
                        wrongBin++;
                    }
                }
                System.out.printf(
                        Locale.ROOT,
                        "%-7s %.0f%% of %d outlines: right part first %.1f%%, mean seen %.2f, matched as another %d%n",
                        kind,
                        100 * share,
                        good.size(),
                        100.0 * first / good.size(),
                        seen / first,
                        wrongBin);
            }
        }
    }
}
