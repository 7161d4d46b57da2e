package dev.shapeline.core.shape;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How an entry's photo was traced. Later photos of the same camera are traced alike, so the choice goes wherever the entries go.
 *
 * @param litField whether the ground is a lit field within a dark surround
 * @param step across the entry's edge, as a share of white. What is far softer than every entry is a stain. 0 for a silhouette
 * @param glints its label's rule, as {@link Glints} has it
 * @param camera null for photos that name none
 */
public record Tracing(
        Way way,
        boolean litField,
        double step,
        double glints,
        @Nullable String camera) {
    public static final Tracing PLAIN = new Tracing(Way.CONTRAST, false, 0, 0, null);

    /** The step of photos that are lit from the front, before any has been measured. It makes nothing a stain. */
    public static final double ANY_STEP = 0.001;

    /** What tells a part from the ground. Galleries store these names, so each must keep its meaning. */
    public enum Way {
        CONTRAST("by contrast with the ground"),
        STRONG_CONTRAST("by strong contrast, which leaves out shadows"),
        FAINT_CONTRAST("by faint contrast, which takes in pale faces"),
        COLOUR("by colour alone, which leaves out shadows"),
        EDGES("by edges, which leaves out soft shadows"),
        STRONG_EDGES("by strong edges, which leaves out shadows, lint and grain"),
        FAINT_EDGES("by faint edges, which leaves out soft shadows and takes in pale faces"),
        BROKEN_EDGES(
                "by edges with their gaps closed, which bridges glints, and also cracks and notches up to 10 pixels wide"),
        COARSE_EDGES("by edges after smoothing, which leaves out grain"),
        COARSE_FAINT_EDGES("by faint edges after smoothing, which suits a soft focus");

        private final String description;

        Way(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }

        /** As a flag or a record spells it. */
        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** Throws {@link IllegalArgumentException}, naming the ways that there are, for any other word. */
        public static Way of(String word) {
            return Arrays.stream(values())
                    .filter(way -> way.word().equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("the ways of tracing are "
                            + Arrays.stream(values()).map(Way::word).collect(Collectors.joining(", "))));
        }
    }

    public Tracing {
        if (!(step >= 0 && step <= 1 && glints >= 0 && glints <= 1)) {
            throw new IllegalArgumentException("the step and the glints of a tracing must be from 0 to 1");
        }
    }

    public static Tracing by(Way way) {
        return new Tracing(way, false, 0, 0, null);
    }

    public Tracing withStep(double value) {
        return new Tracing(way, litField, value, glints, camera);
    }

    public Tracing withCamera(@Nullable String value) {
        return new Tracing(way, litField, step, glints, value);
    }

    public Tracing withWay(Way value) {
        return new Tracing(value, litField, step, glints, camera);
    }

    public Tracing withLitField(boolean value) {
        return new Tracing(way, value, step, glints, camera);
    }

    public Tracing withGlints(double value) {
        return new Tracing(way, litField, step, value, camera);
    }

    public boolean isFrontLit() {
        return step > 0;
    }

    /** Whether glints break the outline. Elsewhere, a notch is a chip. */
    public boolean hasNotchingGlints() {
        return way == Way.BROKEN_EDGES;
    }

    /** A silhouette shows its cracks as it is. Where glints break the outline, each would be taken for one. */
    public boolean looksForCracks() {
        return (isFrontLit() || way != Way.CONTRAST) && !hasNotchingGlints();
    }

    /**
     * How a camera's photos are traced: as most of its entries were, with the step of the softest. A camera without entries of its
     * own follows those that name none. Null when no entry says.
     */
    public static @Nullable Tracing of(Collection<Shape> entries, @Nullable String camera) {
        List<Tracing> own = entries.stream()
                .map(entry -> entry.teaching().tracing())
                .filter(Objects::nonNull)
                .filter(tracing -> Objects.equals(tracing.camera, camera))
                .toList();
        if (own.isEmpty()) {
            return camera == null ? null : of(entries, null);
        }
        Tracing most = own.stream()
                .collect(Collectors.groupingBy(one -> by(one.way).withLitField(one.litField), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Tracing, Long>comparingByValue()
                        .thenComparing(one -> one.getKey().way)
                        .thenComparing(one -> one.getKey().litField))
                .orElseThrow()
                .getKey();
        return most.withStep(own.stream().mapToDouble(Tracing::step).min().orElseThrow())
                .withCamera(own.get(0).camera);
    }

    /** What further samples of a camera must be traced like, or null if they are free. Older entries from photos say nothing, and were plain. */
    public static @Nullable Tracing binding(Collection<Shape> entries, @Nullable String camera) {
        Tracing known = of(entries, camera);
        if (known != null && Objects.equals(known.camera, camera)) {
            return known;
        }
        boolean older = entries.stream()
                .anyMatch(entry -> entry.teaching().tracing() == null
                        && entry.grid() != null
                        && entry.grid().step() > 0
                        && entry.grid().inset() == 0);
        return older ? Objects.requireNonNullElse(known, PLAIN) : null;
    }

    /** Whether the two give a part the same outline. */
    public boolean tracesLike(Tracing other) {
        return way == other.way && litField == other.litField;
    }

    /** Such as "by edges, which leaves out soft shadows (edges)". */
    public String description() {
        return way.description() + " (" + way.word() + ")" + (litField ? ", within the lit field" : "");
    }
}
