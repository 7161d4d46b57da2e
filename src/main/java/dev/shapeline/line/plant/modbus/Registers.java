package dev.shapeline.line.plant.modbus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.line.event.Decision;
import java.nio.ByteBuffer;
import java.util.List;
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
            "MISSING_VIEW");

    private static final int RESULT = 3;
    private static final int LINE = 19;

    private static final int LATE = 1;
    private static final int HAS_TRIGGER = 2;
    private static final int BAD_TRIGGER = 4;
    private static final int MIRRORED = 8;
    private static final int HAS_WORLD = 16;

    /** Lengths are in micrometres, and angles in thousandths of a degree. */
    private static final double THOUSANDTHS = 1_000;

    private Registers() {}

    /** Every register as two bytes, the high one first, at a time in milliseconds since 1970. */
    static ByteBuffer of(
            int heartbeat,
            boolean ready,
            ResultQueue.View queue,
            Recipes recipes,
            Changeover.State changeover,
            long now) {
        ByteBuffer out = ByteBuffer.allocate(2 * COUNT);
        put(out, heartbeat, ready ? 1 : 0, queue.waiting());
        ResultQueue.Result oldest = queue.oldest();
        if (oldest != null) {
            result(out.position(2 * RESULT), oldest.sequence(), oldest.outcome().decision(now), recipes);
        }
        put(out.position(2 * LINE), queue.overrun() ? 1 : 0, recipes.number(recipes.nameFor(null)), changeover.code());
        return out.rewind();
    }

    private static void result(ByteBuffer out, int sequence, Decision decision, Recipes recipes) {
        Integer trigger = trigger(decision.trigger());
        // A PLC could take it for the result of any part.
        boolean badTrigger = trigger == null && decision.trigger() != null;
        Integer x = thousandths(decision.worldX());
        Integer y = thousandths(decision.worldY());
        Integer turn = thousandths(decision.worldRotationDeg());
        boolean hasWorld = x != null && y != null && turn != null && !decision.late();
        int flags = (decision.late() ? LATE : 0)
                | (trigger == null ? 0 : HAS_TRIGGER)
                | (badTrigger ? BAD_TRIGGER : 0)
                | (Boolean.TRUE.equals(decision.mirrored()) ? MIRRORED : 0)
                | (hasWorld ? HAS_WORLD : 0);
        put(out, sequence, badTrigger ? 0 : decision.bin());
        out.putInt(requireNonNullElse(trigger, 0));
        put(
                out,
                VERDICTS.indexOf(decision.late() ? "LATE" : decision.verdict()) + 1,
                decision.cause() == null ? 0 : Math.max(0, CAUSES.indexOf(decision.cause())) + 1,
                flags,
                requireNonNullElse(decision.part(), 1),
                requireNonNullElse(decision.parts(), 1),
                recipes.number(decision.recipe()));
        if (hasWorld) {
            out.putInt(requireNonNull(x)).putInt(requireNonNull(y)).putInt(requireNonNull(turn));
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

    private static void put(ByteBuffer out, int... words) {
        for (int word : words) {
            out.putShort((short) word);
        }
    }
}
