package dev.shapeline.core.match.rigid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

class BudgetTest {
    private static Shape sieve(int holes, String label, double mmPerUnit) {
        Ring[] rings = IntStream.range(0, holes)
                .mapToObj(i -> Rings.circle(
                                6 * Math.sqrt(i + 0.5) * Math.cos(2.39996 * i),
                                6 * Math.sqrt(i + 0.5) * Math.sin(2.39996 * i),
                                3.5)
                        .resample(24))
                .toArray(Ring[]::new);
        return Shape.of(label, label, Rings.circle(0, 0, 6 * Math.sqrt(holes) + 8), rings)
                .withMmPerUnit(mmPerUnit);
    }

    @Test
    void aSieveIsDecidedAndAmongManyLikeItIsTurnedAway() {
        Shape query = sieve(1900, "q", 1).moved(Similarity.of(1, 17, 0, 0, false));
        Sorter crowded = new Sorter(
                IntStream.range(0, 40).mapToObj(i -> sieve(1900, "s" + i, 1)).toList());

        Answer answer = crowded.sort(query);

        assertThat(new Sorter(sieve(1900, "sieve", 1)).says(query)).isEqualTo("MATCHED sieve");
        assertThat(answer.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(answer.cause()).isEqualTo(Cause.TOO_COSTLY);
    }

    @Property(tries = 3, seed = "1")
    void theTreeOfManyEdgesFindsTheNearestAsAScanDoes(@ForAll long seed) {
        Boundary boundary = new Boundary(Silhouette.of(sieve(300, "sieve", 1)));
        EdgeIndex.Cursor cursor = boundary.edges(true).cursor();
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < 50; i++) {
            Coordinate point = new Coordinate(random.nextDouble(-2, 2), random.nextDouble(-2, 2));
            double least = boundary.rings.stream()
                    .flatMapToDouble(ring -> IntStream.range(0, ring.size())
                            .mapToDouble(a -> new LineSegment(
                                            ring.x(a),
                                            ring.y(a),
                                            ring.x((a + 1) % ring.size()),
                                            ring.y((a + 1) % ring.size()))
                                    .distance(point)))
                    .min()
                    .orElseThrow();
            cursor.jump(point.x, point.y);

            assertThat(Math.abs(cursor.distance) - least).isBetween(-1e-9, 1e-9);
        }
    }
}
