package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Source;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The bins that a shift's parts were really given. It takes the parts first, and then the records of the gate. */
final class GivenBins {
    private static final int BLOCK = 1 << 16;

    /** A bit for each part of the shift that has not met its record, by partition and block of offsets. */
    private final Map<List<Long>, BitSet> open = new HashMap<>();

    private final Map<Row, Long> rows = new HashMap<>();
    private long sorted;
    private long withheld;
    private long goodTurnedAway;

    private record Row(int bin, String recipe, String reason) {}

    /** A part of the shift, with what was decided for it. */
    void decided(Source source, int bin, @Nullable String recipe) {
        bits(source.partition(), source.offset()).set(Math.floorMod(source.offset(), BLOCK));
        if (recipe != null) {
            rows.merge(new Row(bin, recipe, Given.NOT_RECORDED), 1L, Long::sum);
        }
    }

    /** Passes over the record of a part outside the shift, and a second one. */
    void given(Given part) {
        BitSet bits = bits(part.sourcePartition(), part.sourceOffset());
        int bit = Math.floorMod(part.sourceOffset(), BLOCK);
        if (!bits.get(bit)) {
            return;
        }
        bits.clear(bit);
        String recipe = requireNonNullElse(part.recipe(), "");
        rows.computeIfPresent(new Row(part.decidedBin(), recipe, Given.NOT_RECORDED), (row, n) -> n > 1 ? n - 1 : null);
        // A line with neither gate nor recipe has no bins to speak of.
        if (part.recipe() != null || part.link() != null) {
            rows.merge(
                    new Row(part.bin(), recipe, part.bin() == 0 ? part.reason().name() : ""), 1L, Long::sum);
        }
        sorted += part.bin() == 0 ? 0 : 1;
        withheld += part.isWithheld() ? 1 : 0;
        goodTurnedAway += part.isWithheld() || part.reason() == Given.Reason.RECIPE ? 1 : 0;
    }

    private BitSet bits(int partition, long offset) {
        return open.computeIfAbsent(List.of((long) partition, Math.floorDiv(offset, BLOCK)), key -> new BitSet());
    }

    /** Gives each row as its bin, recipe and reason, with its parts. */
    void rows(ObjLongConsumer<List<String>> sink) {
        rows.forEach(
                (row, parts) -> sink.accept(List.of(String.valueOf(row.bin()), row.recipe(), row.reason()), parts));
    }

    /** Parts that were given a bin. */
    long sorted() {
        return sorted;
    }

    /** See {@link Given#isWithheld}. */
    long withheld() {
        return withheld;
    }

    /** Matched parts that got bin 0, by the recipe's wish or not. */
    long goodTurnedAway() {
        return goodTurnedAway;
    }

    /** Parts that a recipe decided, and that have no record. */
    long unrecorded() {
        return rows.entrySet().stream()
                .filter(row -> row.getKey().reason().equals(Given.NOT_RECORDED))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
