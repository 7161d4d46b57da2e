package dev.shapeline.cli;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The flags of every command that reads shapes to match or to teach. */
final class InputOptions {
    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private TeachingOptions teaching = new TeachingOptions();

    private volatile Supplier<@Nullable Tracing> learned = () -> null;

    CameraOption camera() {
        return reading.camera();
    }

    TeachingOptions teaching() {
        return teaching;
    }

    ShapeInput shapes() {
        return reading.input(false)
                .traced(() -> learned.get())
                .seenBy(teaching.stated().rules().view());
    }

    /** From here on, {@link #shapes} traces photos as these entries were traced. */
    void traceLike(List<Shape> entries) {
        Tracing tracing = Tracing.of(entries, shapes().cameraName());
        learned = () -> tracing;
    }

    void traceLike(Pipeline taught) {
        traceLike(taught.gallery().entries().stream().map(Specimen::shape).toList());
    }

    /** The same by a line's gallery, as it is when each photo is read. */
    void traceLike(Cluster line) {
        String camera = shapes().cameraName();
        learned = () -> Tracing.of(GalleryClient.of(line).latest().entries(), camera);
    }

    /** The same by a line's gallery, which is read again when what is known of it is so old. */
    void traceLike(Cluster line, Duration age) {
        String camera = shapes().cameraName();
        AtomicLong due = new AtomicLong(System.nanoTime());
        AtomicReference<@Nullable Tracing> known = new AtomicReference<>();
        learned = () -> {
            if (System.nanoTime() - due.get() >= 0) {
                known.set(Tracing.of(GalleryClient.of(line).latest().entries(), camera));
                due.set(System.nanoTime() + age.toNanos());
            }
            return known.get();
        };
    }

    GalleryInput gallery() {
        return new GalleryInput(
                reading.input(true), teaching, Runtime.getRuntime().availableProcessors());
    }
}
