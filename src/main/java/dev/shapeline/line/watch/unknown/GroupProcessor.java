package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.kafka.wire.UnknownGroup;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.LineRecords;
import dev.shapeline.line.watch.store.Revision;
import dev.shapeline.line.watch.store.StoredFormat;
import java.time.Duration;
import java.util.List;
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

    /** Not a heap, an unusable outline, or a taught part that is on its back or has a rival: none of those should be taught. */
    private static final Set<Cause> GROUPED =
            Set.of(Cause.NOTHING_FITS, Cause.WRONG_SIZE, Cause.HOLES, Cause.FLAW, Cause.MEASURE);

    private static final Duration TICK = Duration.ofSeconds(1);

    /** As long as Kafka keeps the contours by default, without which a group cannot be taught. */
    private static final Duration KEPT = Duration.ofDays(7);

    /** After a change of the gallery, so many groups are held against it at each tick. */
    private static final int CHECKS_PER_TICK = 20;

    /** Samples of one label that a group is held against. */
    private static final int MOST_SAMPLES = 20;

    private final LineRecords records;
    /** By the identity of the entry, which stays the same from revision to revision. */
    private final Cache<Shape, double[]> descriptors =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private @Nullable Groups groups;

    public GroupProcessor(LineRecords records) {
        this.records = records;
    }

    /** Whether a part belongs here. An answer of the first release has no cause. */
    public static boolean wants(AnsweredPart part) {
        return part.cause() != null && GROUPED.contains(part.cause());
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
            records.latest().ifPresent(gallery -> dropTaught(all, gallery));
        }
        for (Group group : all.pool(true).filter(one -> one.unpublished).toList()) {
            emit(group.name, group.event(all.first(group).picture()));
            group.unpublished = false;
            all.save(group);
        }
    }

    /** Ends the groups whose parts the gallery now sorts, however they were taught. */
    private void dropTaught(Groups all, Revision gallery) {
        long revision = gallery.state().revision();
        for (Group group : all.pool(true)
                .filter(one -> one.refusedAt != revision)
                .limit(CHECKS_PER_TICK)
                .toList()) {
            List<Shape> near = Likeness.nearest(
                            group.descriptor, gallery.state().entries().stream(), entry -> descriptor(entry, gallery))
                    .stream()
                    .flatMap(entry -> Stream.concat(
                            Stream.of(entry),
                            gallery.samples(entry.id()).stream().limit(MOST_SAMPLES)))
                    .map(Shape::id)
                    .distinct()
                    .flatMap(id -> gallery.entry(id).stream())
                    .toList();
            if (Likeness.of(near).decide(all.first(group).shape()).verdict() == Verdict.MATCHED) {
                all.drop(group);
            } else {
                group.refusedAt = revision;
                all.save(group);
            }
        }
    }

    /** An entry that is unusable is near to nothing. */
    private double[] descriptor(Shape entry, Revision gallery) {
        return requireNonNull(descriptors.get(
                entry,
                any -> gallery.corrected(entry)
                        .flatMap(Likeness::describe)
                        .map(Likeness::descriptor)
                        .orElse(new double[] {0, Double.NaN})));
    }

    private void emit(String name, @Nullable UnknownGroup group) {
        context().forward(new Record<String, Object>(name, group, context().currentSystemTimeMs()));
    }
}
