package dev.shapeline.line.plant.opcua;

import static java.util.Objects.requireNonNullElse;
import static org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.Unsigned.ushort;

import dev.shapeline.line.event.Totals;
import dev.shapeline.line.plant.plc.Plc;
import dev.shapeline.line.plant.plc.PlcResults;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.eclipse.milo.opcua.stack.core.NodeIds;

/** What one PLC sees at one moment, so that all values of a request are of the same result. */
record Snapshot(Plc plc, PlcResults.Line line, Plc.View queue, ResultFields result, Supplier<Totals.Gate> counts) {
    static final String BIN = "Result/Bin";

    static final Map<String, Plc.Write> WRITES = Map.of(
            "Acknowledge", Plc.Write.ACKNOWLEDGE,
            "ClearOverrun", Plc.Write.CLEAR_OVERRUN,
            "Recipe/Request", Plc.Write.RECIPE);

    /** The variables under Objects/Shapeline. Their names and types are a promise to PLC programs. */
    static final List<Field<Snapshot>> VARIABLES = Stream.of(
                    Stream.<Field<Snapshot>>of(
                            Field.of("Ready", NodeIds.Boolean, now -> now.line.ready()),
                            word("Heartbeat", now -> now.line.heartbeat()),
                            word("Waiting", now -> now.queue.waiting()),
                            word("Acknowledge", now -> now.plc.lastWritten(Plc.Write.ACKNOWLEDGE)),
                            Field.of("Overrun", NodeIds.Boolean, now -> now.queue.overrun()),
                            Field.of(
                                    "ClearOverrun",
                                    NodeIds.Boolean,
                                    now -> now.plc.lastWritten(Plc.Write.CLEAR_OVERRUN) != 0),
                            Field.of(
                                    "Recipe/Name",
                                    NodeIds.String,
                                    now -> requireNonNullElse(now.line.recipes().nameFor(null), "")),
                            word("Recipe/Number", now -> now.line.recipe()),
                            word("Recipe/Request", now -> now.plc.lastWritten(Plc.Write.RECIPE)),
                            word(
                                    "Recipe/Changeover",
                                    now -> now.line.changeover().code()),
                            count("Counts/Parts", bins -> sum(bins)),
                            count("Counts/Sorted", bins -> sum(bins.tailMap(1))),
                            count("Counts/TurnedAway", bins -> sum(bins.headMap(1))),
                            Field.array(
                                    "Counts/Bins",
                                    NodeIds.Int32,
                                    now -> now.bins().keySet().toArray(Integer[]::new)),
                            Field.array(
                                    "Counts/PartsInBins",
                                    NodeIds.Int64,
                                    now -> now.bins().values().toArray(Long[]::new)),
                            word("Result/Sequence", now -> now.queue.sequence())),
                    ResultFields.ALL.stream()
                            .map(field -> new Field<Snapshot>(
                                    "Result/" + field.path(),
                                    field.type(),
                                    field.array(),
                                    now -> field.getter().apply(now.result))))
            .flatMap(Function.identity())
            .toList();

    static Snapshot of(Plc plc, PlcResults results, Supplier<Totals.Gate> counts) {
        Plc.View queue = plc.view(System.currentTimeMillis());
        return new Snapshot(plc, results.line(), queue, new ResultFields(queue.result()), counts);
    }

    private static Field<Snapshot> word(String path, ToIntFunction<Snapshot> value) {
        return Field.of(path, NodeIds.UInt16, now -> ushort((short) value.applyAsInt(now)));
    }

    private static Field<Snapshot> count(String path, Function<SortedMap<Integer, Long>, Long> value) {
        return Field.of(path, NodeIds.Int64, now -> value.apply(now.bins()));
    }

    private static long sum(Map<Integer, Long> bins) {
        return bins.values().stream().mapToLong(Long::longValue).sum();
    }

    private SortedMap<Integer, Long> bins() {
        SortedMap<Integer, Long> bins = new TreeMap<>();
        counts.get().bins().forEach((bin, parts) -> bins.put(Integer.valueOf(bin), parts));
        return bins;
    }
}
