package dev.shapeline.api;

import dev.shapeline.core.camera.World;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.json.AnswerJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was found of one outline or one part, and an event of the match topic. It is immutable.
 *
 * <p>It has no bin. An answer from a topic may be old, repeated or {@linkplain #isOneView only one view} of its part, so
 * a gate acts on a {@link Decision}.
 */
public final class Answer {
    final MatchEvent event;

    Answer(MatchEvent event) {
        this.event = event;
    }

    /** {@return the id of its outline} */
    public String id() {
        return event.answer().id();
    }

    /** {@return the verdict} */
    public Verdict verdict() {
        return switch (event.answer().verdict()) {
            case MATCHED -> Verdict.MATCHED;
            case AMBIGUOUS -> Verdict.AMBIGUOUS;
            case OUT_OF_TOLERANCE -> Verdict.OUT_OF_TOLERANCE;
            case UNKNOWN -> Verdict.UNKNOWN;
            case INVALID -> Verdict.INVALID;
        };
    }

    /** {@return the label of a good part} It is empty for every other verdict, and for only one view of a part. */
    public Optional<String> matchedLabel() {
        return recognisedLabel().filter(label -> verdict() == Verdict.MATCHED && !isOneView());
    }

    /** {@return the label of a part that was recognised, good or flawed} It is for counting, and not for sorting. */
    public Optional<String> recognisedLabel() {
        return Optional.ofNullable(event.answer().label());
    }

    /** {@return whether its part is decided from other frames or cameras too} */
    public boolean isOneView() {
        return event.viewOf() != null;
    }

    /** {@return a code for why it is not matched, such as {@code WRONG_SIZE}} A later release may add codes. */
    public Optional<String> cause() {
        Enum<?> cause =
                event.deadLetter() != null ? event.deadLetter() : event.answer().cause();
        return Optional.ofNullable(cause).map(Enum::name);
    }

    /** {@return the same in words, for a person} */
    public Optional<String> reason() {
        return Optional.ofNullable(event.answer().reason());
    }

    /** {@return how a recognised part lies} */
    public Optional<Pose> pose() {
        return fit().map(Pose::new);
    }

    /** {@return the largest distance of a recognised part from its entry, in the unit of the tolerance} */
    public Optional<Double> deviation() {
        return fit().map(fit -> fit.deviation().max());
    }

    /** {@return the dimensions that were taught for its label, as found on a recognised part} */
    public List<Measurement> measurements() {
        return fit().stream()
                .flatMap(fit -> fit.measurements().stream())
                .map(one -> new Measurement(one.name(), Optional.ofNullable(one.value()), one.ok()))
                .toList();
    }

    /** {@return the PLC's name for the part: the outline's, or a running number for a part that was followed} */
    public Optional<String> trigger() {
        return Optional.ofNullable(event.capture().trigger());
    }

    /** {@return the camera that saw it} */
    public Optional<String> camera() {
        return Optional.ofNullable(event.camera());
    }

    /** {@return when its image was taken, if the sender said} */
    public Optional<Instant> capturedAt() {
        return Optional.ofNullable(event.capture().capturedAt());
    }

    /** {@return the attributes of its outline} */
    public Map<String, String> attributes() {
        return Map.copyOf(event.capture().attributes());
    }

    /** {@return the revision of the gallery that decided} It is -1 without a line, and for a dead letter. */
    public long galleryRevision() {
        return event.galleryRevision();
    }

    /** {@return all of its fields, as {@code send --wait --format jsonl} prints them} */
    public String toJson() {
        return AnswerJson.text(event.answer(), event.extras());
    }

    /** The fit of the nearest entry says nothing about a part that was not recognised. */
    private Optional<Fit> fit() {
        return recognisedLabel().map(label -> event.answer().fit());
    }

    @Override
    public String toString() {
        return id() + ": " + verdict()
                + recognisedLabel().map(label -> " " + label).orElse("")
                + reason().map(reason -> " (" + reason + ")").orElse("");
    }

    /** How a part lies on the belt, compared with the way it was taught. */
    public static final class Pose {
        private final Fit fit;

        private Pose(Fit fit) {
            this.fit = fit;
        }

        /** {@return its turn in degrees, from +x towards +y} */
        public double rotationDeg() {
            return fit.pose().rotationDeg();
        }

        /** {@return whether it lies flipped} */
        public boolean isMirrored() {
            return fit.pose().mirrored();
        }

        /** {@return how many turns of a full circle fit as well} It is 1 without symmetry, and 0 for a round part. */
        public int symmetry() {
            return fit.pose().symmetry();
        }

        /** {@return the pick point in the outline's coordinates, if one was taught} */
        public Optional<Place> pickPoint() {
            Point point = fit.pickPoint();
            return point == null ? Optional.empty() : Optional.of(new Place(point.x(), point.y(), rotationDeg()));
        }

        /** {@return where a robot finds it, in the coordinates of its camera's calibration} */
        public Optional<Place> world() {
            World world = fit.world();
            return world == null ? Optional.empty() : Optional.of(new Place(world.x(), world.y(), world.rotationDeg()));
        }
    }

    /** A point and a direction. */
    public static final class Place {
        private final double x;
        private final double y;
        private final double rotationDeg;

        private Place(double x, double y, double rotationDeg) {
            this.x = x;
            this.y = y;
            this.rotationDeg = rotationDeg;
        }

        /** {@return its first coordinate} */
        public double x() {
            return x;
        }

        /** {@return its second coordinate} */
        public double y() {
            return y;
        }

        /** {@return its direction in degrees, from +x towards +y} */
        public double rotationDeg() {
            return rotationDeg;
        }
    }

    /** One dimension of a part. */
    public static final class Measurement {
        private final String name;
        private final Optional<Double> value;
        private final boolean ok;

        private Measurement(String name, Optional<Double> value, boolean ok) {
            this.name = name;
            this.value = value;
            this.ok = ok;
        }

        /** {@return the name that it was taught under} */
        public String name() {
            return name;
        }

        /** {@return its length or angle, unless the feature is missing} */
        public Optional<Double> value() {
            return value;
        }

        /** {@return whether it was found, and is within its limits} */
        public boolean isOk() {
            return ok;
        }
    }
}
