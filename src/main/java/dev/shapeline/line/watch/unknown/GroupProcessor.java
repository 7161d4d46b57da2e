package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Groups the parts that were turned away. It forwards each group that has changed, and null for one that has ended. */
public final class GroupProcessor extends ContextualProcessor<String, byte[], String, Object> {
    public static final String GROUPS = "groups";

    /** Not an unusable outline, or a taught part that is on its back or has a rival: none of those should be taught. */
    private static final Set<Cause> GROUPED =
            Set.of(Cause.NOTHING_FITS, Cause.WRONG_SIZE, Cause.HOLES, Cause.FLAW, Cause.MEASURE, Cause.TOUCHING);

    private static final Duration TICK = Duration.ofSeconds(1);

    /** As long as Kafka keeps the contours by default, without which a group cannot be taught. */
    private static final Duration KEPT = Duration.ofDays(7);

    private final LineRecords records;
    private final TaughtGroups taught = new TaughtGroups();

    private @Nullable Groups groups;

    public GroupProcessor(LineRecords records) {
        this.records = records;
    }

    /** Whether a part belongs here. An answer of the first release has no cause. */
    static boolean wants(AnsweredPart part) {
        return part.cause() != null && GROUPED.contains(part.cause()) && !part.heapOfTaught();
    }

    @Override
    public void init(ProcessorContext<String, Object> context) {
        super.init(context);
        Groups restored = new Groups(context.getStateStore(GROUPS), name -> emit(name, null));
        groups = restored;
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, now -> tick(restored, now));
    }

    @Override
    public void process(Record<String, byte[]> record) {
        AnsweredPart part = StoredFormat.read(record.value(), AnsweredPart.class);
        records.corrected(part.sample())
                .ifPresent(shape ->
                        requireNonNull(groups).add(part, shape, context().currentSystemTimeMs()));
    }

    private void tick(Groups all, long now) {
        Stream.concat(all.pool(true), all.pool(false))
                .filter(group -> now - group.heard > KEPT.toMillis())
                .toList()
                .forEach(all::drop);
        if (all.pool(true).findAny().isPresent()) {
            records.latest().ifPresent(gallery -> taught.drop(all, gallery));
        }
        for (Group group : all.pool(true).filter(one -> one.unpublished).toList()) {
            emit(group.name, group.event(all.first(group).picture()));
            group.unpublished = false;
            all.save(group);
        }
    }

    private void emit(String name, @Nullable UnknownGroup group) {
        context().forward(new Record<String, Object>(name, group, context().currentSystemTimeMs()));
    }
}
