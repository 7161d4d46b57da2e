package dev.shapeline.core.inspect;

import dev.shapeline.core.feature.Flank;
import dev.shapeline.core.feature.ScrewThread;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import java.util.ArrayList;
import java.util.List;

/** What is wrong with a thread that no single place shows, where the entry states no tolerance. */
final class ThreadFlaws {
    /** Of the height of the entry's teeth. A blur of 1.2 pixels leaves a third of a drawn thread whose pitch is 7. */
    private static final double WEAKEST = 0.25;

    /** A crest towards an end is stripped when this share of the thread's depth is missing. */
    private static final double STRIPPED = 0.5;

    private ThreadFlaws() {}

    static List<Conformity.Finding> of(Inspection inspection, Grain grain) {
        Template entry = inspection.template;
        Roll roll = inspection.roll;
        if (roll == null || entry.statesTolerance()) {
            return List.of();
        }
        Similarity toQuery = inspection.pose.inverse();
        EdgeIndex.Cursor cursor = inspection.query.edges.cursor();
        List<Conformity.Finding> found = new ArrayList<>();
        for (int i = 0; i < entry.threads.size(); i++) {
            ScrewThread thread = entry.threads.get(i);
            ScrewThread.Reading reading = roll.readings.get(i);
            Flank flank = thread.flanks.get(0);
            // A fine thread is no higher than the noise at any one place, yet over its length it shows plainly.
            found.add(missing(
                    (1 - reading.strength()) * thread.height(),
                    (1 - WEAKEST) * thread.height(),
                    flank.axes().at(flank.whole().middle()),
                    true));
            double limit = Math.max(Tolerances.PIXELS * grain.pixel(), STRIPPED * (flank.crest() - flank.root()));
            for (Point crest : thread.endCrests(reading.shift())) {
                cursor.settle(toQuery.x(crest.x(), crest.y()), toQuery.y(crest.x(), crest.y()));
                found.add(missing(cursor.distance * inspection.pose.scale() - inspection.bias(), limit, crest, false));
            }
        }
        return found.stream()
                .filter(one -> one.strain() > 1
                        && Double.isNaN(entry.zones.limit(one.at().x(), one.at().y())))
                .map(one -> missing(one.gap(), one.limit(), toQuery.apply(one.at()), one.stretch()))
                .toList();
    }

    private static Conformity.Finding missing(double gap, double limit, Point at, boolean stretch) {
        return new Conformity.Finding(Flaw.Kind.MISSING_MATERIAL, gap, limit, at, false, stretch);
    }
}
