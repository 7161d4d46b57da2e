package dev.shapeline.line.plant.modbus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.plant.plc.Plc;
import dev.shapeline.line.plant.plc.PlcResults;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The input registers. Their places and codes are a promise to PLC programs, so they are only ever added to. */
final class Registers {
    /** Those past the last one in use read as 0. */
    static final int COUNT = 32;

    /** A code is a place in one of these lists, from 1. */
    static final List<String> VERDICTS =
            List.of("MATCHED", "AMBIGUOUS", "OUT_OF_TOLERANCE", "UNKNOWN", "INVALID", Decision.DEAD_LETTER, "LATE");

    static final List<String> CAUSES = List.of(
            "OTHER",
            "FLAW",
            "HOLES",
            "MEASURE",
            "WRONG_SIZE",
            "FLIPPED",
            "TOUCHING",
            "NOTHING_FITS",
            "RIVAL",
            "UNUSABLE",
            "NO_SCALE",
            "CAMERA",
            "TOO_COSTLY",
            "UNDECODABLE",
            "TOO_LARGE",
            "GALLERY_BEHIND",
            "FAILED",
            "MISSING_VIEW",
            "IDENTITY");

    static final int BIN = 4;

    private static final int RESULT = 3;
    private static final int LINE = 19;
    private static final int VELOCITY = 23;

    private static final int LATE = 1;
    private static final int HAS_TRIGGER = 2;
    private static final int BAD_TRIGGER = 4;
    private static final int MIRRORED = 8;
    private static final int HAS_WORLD = 16;
    private static final int HAS_VELOCITY = 32;

    /** Lengths are in micrometres, and angles in thousandths of a degree. */
    private static final double THOUSANDTHS = 1_000;

    private static final int MOST = 65_535;
    private static final Pattern LAST_DIGITS = Pattern.compile("(?<!\\d)\\d{1,5}$");

    private final List<String> cameras;

    /** A camera's number is its place in {@code cameras}, from 1. With none there, it is the number that ends its name. */
    Registers(List<String> cameras) {
        this.cameras = cameras.stream().map(Shape::composed).toList();
    }

    /** Every register as two bytes, the high one first. */
    ByteBuffer of(PlcResults.Line line, Plc.View queue) {
        ByteBuffer out = ByteBuffer.allocate(2 * COUNT);
        put(out, line.heartbeat() & MOST, line.ready() ? 1 : 0, queue.waiting());
        Decision decision = queue.result();
        if (decision != null) {
            result(out.position(2 * RESULT), queue.sequence(), asShown(decision), line.recipes());
        }
        put(
                out.position(2 * LINE),
                queue.overrun() ? 1 : 0,
                exact(line.recipe()),
                line.changeover().code(),
                decision == null ? 0 : camera(decision.camera()));
        return out.rewind();
    }

    /** A PLC could take a result whose trigger is no number for that of any part, so it gets no bin. */
    static Decision asShown(Decision decision) {
        return hasBadTrigger(decision) || decision.bin() != exact(decision.bin()) ? decision.turnedAway() : decision;
    }

    private static boolean hasBadTrigger(Decision decision) {
        return decision.trigger() != null && trigger(decision.trigger()) == null;
    }

    private int camera(@Nullable String name) {
        if (name == null) {
            return 0;
        }
        if (!cameras.isEmpty()) {
            return cameras.indexOf(Shape.composed(name)) + 1;
        }
        Matcher digits = LAST_DIGITS.matcher(name);
        return digits.find() ? exact(Integer.parseInt(digits.group())) : 0;
    }

    /** A number that names something is 0 when it does not fit, and never another's. */
    private static int exact(int number) {
        return number >= 0 && number <= MOST ? number : 0;
    }

    private static void result(ByteBuffer out, int sequence, Decision decision, Recipes recipes) {
        Integer trigger = trigger(decision.trigger());
        Integer x = thousandths(decision.worldX());
        Integer y = thousandths(decision.worldY());
        Integer turn = thousandths(decision.worldRotationDeg());
        boolean hasWorld = x != null && y != null && turn != null && !decision.late();
        Integer alongX = thousandths(decision.worldVelocityX());
        Integer alongY = thousandths(decision.worldVelocityY());
        boolean hasVelocity = alongX != null && alongY != null && !decision.late();
        int flags = (decision.late() ? LATE : 0)
                | (trigger == null ? 0 : HAS_TRIGGER)
                | (hasBadTrigger(decision) ? BAD_TRIGGER : 0)
                | (Boolean.TRUE.equals(decision.mirrored()) ? MIRRORED : 0)
                | (hasWorld ? HAS_WORLD : 0)
                | (hasVelocity ? HAS_VELOCITY : 0);
        put(out, sequence, decision.bin());
        out.putInt(requireNonNullElse(trigger, 0));
        put(
                out,
                VERDICTS.indexOf(decision.late() ? "LATE" : decision.verdict()) + 1,
                decision.cause() == null ? 0 : Math.max(0, CAUSES.indexOf(decision.cause())) + 1,
                flags,
                requireNonNullElse(decision.part(), 1),
                requireNonNullElse(decision.parts(), 1),
                exact(recipes.number(decision.recipe())));
        if (hasWorld) {
            out.putInt(requireNonNull(x)).putInt(requireNonNull(y)).putInt(requireNonNull(turn));
        }
        if (hasVelocity) {
            out.position(2 * VELOCITY).putInt(requireNonNull(alongX)).putInt(requireNonNull(alongY));
        }
    }

    /** The 32 bits of a PLC's signed or unsigned double word, or null for any other text. */
    private static @Nullable Integer trigger(@Nullable String text) {
        if (text == null || !text.strip().matches("[-+]?\\d{1,18}")) {
            return null;
        }
        long number = Long.parseLong(text.strip());
        return number >= Integer.MIN_VALUE && number < 1L << Integer.SIZE ? (int) number : null;
    }

    private static @Nullable Integer thousandths(@Nullable Double value) {
        return value != null && Math.abs(value * THOUSANDTHS) < Integer.MAX_VALUE
                ? (int) Math.round(value * THOUSANDTHS)
                : null;
    }

    /** A count stops at the most that a register holds. */
    private static void put(ByteBuffer out, int... words) {
        for (int word : words) {
            out.putShort((short) Math.min(word, MOST));
        }
    }
}
