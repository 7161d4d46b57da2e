package dev.shapeline.rigid;

import dev.shapeline.answer.Answer;
import dev.shapeline.answer.Candidate;
import dev.shapeline.answer.Correspondence;
import dev.shapeline.answer.Deviation;
import dev.shapeline.answer.Fit;
import dev.shapeline.answer.Pose;
import dev.shapeline.answer.Verdict;
import dev.shapeline.gallery.Gallery;
import dev.shapeline.gallery.Index;
import dev.shapeline.gallery.Specimen;
import dev.shapeline.geometry.Point;
import dev.shapeline.geometry.Ring;
import dev.shapeline.geometry.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Decides by a least-squares fit of every entry's outline from every start point. */
public final class RigidIndex implements Index {
    private static final int POINTS = 48;
    private final Gallery gallery;

    private record Trial(Candidate candidate, Fit fit) {}

    public RigidIndex(Gallery gallery) {
        this.gallery = gallery;
    }

    @Override
    public Answer match(Specimen query, int top) {
        Ring seen = query.silhouette().outline().resample(POINTS);
        List<Trial> trials = gallery.entries().stream()
                .map(entry -> fit(entry, seen))
                .sorted(Comparator.comparingDouble(trial -> trial.candidate().distance()))
                .toList();
        Trial best = trials.get(0);
        boolean fits = best.candidate().distance() < 0.04;
        return new Answer(
                query.id(),
                fits ? Verdict.MATCHED : Verdict.UNKNOWN,
                fits ? best.candidate().label() : null,
                fits ? null : "nothing taught fits",
                trials.stream().limit(top).map(Trial::candidate).toList(),
                null,
                best.fit());
    }

    private static Trial fit(Specimen entry, Ring seen) {
        Ring taught = entry.silhouette().outline().resample(POINTS);
        List<Trial> trials = new ArrayList<>();
        for (int start = 0; start < POINTS; start++) {
            Ring target = seen.startingAt(start);
            Similarity map = Similarity.fit(taught, target, false);
            List<Correspondence> links = new ArrayList<>();
            double squares = 0;
            double max = 0;
            Point worst = target.point(0);
            for (int i = 0; i < POINTS; i++) {
                double gap = map.apply(taught.point(i)).distance(target.point(i)) / map.scale();
                squares += gap * gap;
                worst = gap > max ? target.point(i) : worst;
                max = Math.max(max, gap);
                links.add(new Correspondence(taught.x(i), taught.y(i), target.x(i), target.y(i)));
            }
            double rms = Math.sqrt(squares / POINTS);
            trials.add(new Trial(
                    new Candidate(entry.id(), entry.label(), rms / Math.sqrt(taught.signedArea())),
                    new Fit(Pose.of(map, 1), new Deviation(max, rms, worst.x(), worst.y()), links, null, null, null)));
        }
        trials.sort(Comparator.comparingDouble(trial -> trial.candidate().distance()));
        return trials.get(0);
    }

    @Override
    public Index reindex(Gallery changed) {
        return new RigidIndex(changed);
    }
}
