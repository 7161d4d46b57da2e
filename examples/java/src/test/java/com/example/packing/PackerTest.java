package com.example.packing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.shapeline.api.LineTestKit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The application and a whole line, with no broker. */
class PackerTest {
    private final List<Integer> gate = new ArrayList<>();

    @AutoClose
    private final LineTestKit kit = LineTestKit.running((line, builder) -> Packer.addTo(line, builder, gate::add));

    @BeforeEach
    void teach() {
        kit.apply(Catalogue.TEACH);
    }

    @Test
    void eachPartGoesToItsBin() {
        kit.send(Catalogue.CLEAT, Catalogue.BROKEN, Catalogue.HOOK);

        assertEquals(List.of(2, 0, 1), gate);
    }

    @Test
    void aLatePartIsTurnedAway() {
        kit.send(Catalogue.HOOK.withCapturedAt(kit.now().minusSeconds(60)));

        assertEquals(List.of(0), gate);
    }

    @Test
    void aRepeatDoesNotMoveTheGate() {
        kit.send(Catalogue.HOOK);
        kit.repeatResults();

        assertEquals(List.of(1), gate);
    }
}
