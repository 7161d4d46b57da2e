package dev.shapeline.input.photo;

import boofcv.alg.misc.ImageStatistics;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Nesting.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A photo that is no mask, to be traced in one way or in several. For one thread. */
final class Scene {
    /** Of the softest entry's step. Stains on a real belt had up to 0.12 of their bolt's, and other views of the bolt 0.9. */
    private static final double STAIN = 0.3;

    /** Whatever is taught, a step is a stain's if it is below this share of white, and that share of its own light. */
    private static final double FAINT_STEP = 0.05;

    private static final double FAINT_SHARE = 0.08;

    /** What lies in a hole that is less round than this is a patch within a glint. A slot six times as long as it is wide has 0.4. */
    private static final double RAGGED = 0.35;

    final Photo photo;

    private final InputFile source;
    private final @Nullable Photo empty;
    private final PhotoSettings settings;
    private final float white;
    private final Map<Double, Slopes> slopes = new HashMap<>();
    private @Nullable List<Part> plain;

    /** {@code empty}: the scene without parts, if it is known. */
    Scene(InputFile source, Photo photo, @Nullable Photo empty, PhotoSettings settings) {
        this.source = source;
        this.photo = photo;
        this.empty = empty;
        this.settings = settings;
        white = photo.encoding().levels() == Encoding.Levels.SIXTEEN_BITS
                ? photo.encoding().white(ImageStatistics.max(photo.brightness()))
                : 1;
    }

    /** This scene, or if its ground is a lit field, one in which that fills the frame. {@code known}: whether teaching has found it so. */
    Scene onGround(boolean known) {
        LitField field = field();
        return field != null && (known || field.isEvident(plain()))
                ? new Scene(source, field.widened(photo), null, settings)
                : this;
    }

    /** What could be a lit field. A photo of the empty scene accounts for one, and a stated threshold is taken at its word. */
    @Nullable
    LitField field() {
        return empty != null || settings.statesSignal() || photo.encoding().levels() == Encoding.Levels.OPACITY
                ? null
                : LitField.among(photo, plain());
    }

    /** Without stains and the corners of a lens's circle, and with their cracks. */
    List<Part> parts(Tracing tracing) {
        if (settings.statesSignal()) {
            return plain();
        }
        List<Part> found = tracing.way() == Tracing.Way.CONTRAST ? plain() : regions(tracing.way());
        return LitField.withoutCorners(
                        photo,
                        tracing.isFrontLit() ? Tracer.outside(found, hole -> Glints.roundness(hole) < RAGGED) : found)
                .stream()
                .filter(part -> !isStain(step(part.outline(), Step.NEAR), tracing))
                .map(part -> tracing.looksForCracks() ? Cracks.opened(part, new Colours(photo, white)) : part)
                .toList();
    }

    /** The parts of a photo that is taught, where the sharpest says what is a stain. */
    List<Part> samples(Tracing tracing) {
        List<Part> parts = parts(tracing.isFrontLit() ? tracing.withStep(Tracing.ANY_STEP) : tracing);
        double sharpest = tracing.isFrontLit()
                ? parts.stream().mapToDouble(this::stepOf).max().orElse(0)
                : 0;
        return parts.stream().filter(part -> stepOf(part) >= STAIN * sharpest).toList();
    }

    /** Rounded up to thousandths. */
    double stepOf(Part part) {
        return Math.max(1, Math.ceil(1000 * step(part.outline(), Step.NEAR).size())) / 1000;
    }

    private boolean isStain(Step step, Tracing tracing) {
        double faint = Math.min(FAINT_STEP, FAINT_SHARE * Math.max(step.within(), step.without()));
        return empty == null && step.size() < Math.max(faint, STAIN * tracing.step());
    }

    Step step(Ring ring, int reach) {
        return new Step(photo, white, ring, reach);
    }

    Slopes slopes(double sigma) {
        return slopes.computeIfAbsent(sigma, any -> new Slopes(photo, white, sigma));
    }

    /** Edges know nothing of the empty scene. */
    boolean suits(Tracing.Way way) {
        return way == Tracing.Way.COLOUR
                ? photo.colour() != null
                : empty == null || EdgeTracer.Settings.of(way) == null;
    }

    List<Part> plain() {
        plain = plain == null ? regions(Tracing.Way.CONTRAST) : plain;
        return plain;
    }

    private List<Part> regions(Tracing.Way way) {
        EdgeTracer.Settings byEdges = EdgeTracer.Settings.of(way);
        if (byEdges == null) {
            LevelLines lines = Segmenter.parts(photo, empty, settings, way);
            return Tracer.parts(source, lines.mask(), settings).stream()
                    .map(lines::refine)
                    .toList();
        }
        Slopes crests = slopes(byEdges.sigma());
        return Tracer.parts(source, EdgeTracer.parts(photo, crests, byEdges), settings).stream()
                .map(part -> new Part(
                        crests.onCrests(part.outline()),
                        part.holes().stream().map(crests::onCrests).toList()))
                .toList();
    }
}
