package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrokerDropsTest {
    private long nanos;
    private final List<Long> lost = new ArrayList<>();
    private final BrokerDrops drops = new BrokerDrops(lost::add, () -> nanos);

    private void contours(int count, long apartMs) {
        for (int i = 0; i < count; i++) {
            nanos += apartMs * 1_000_000;
            drops.contourCame();
        }
    }

    @Test
    void onlyWhatIsDroppedAroundARushOfContoursIsOurs() {
        contours(BrokerDrops.RUSH, 1);
        drops.heard("40".getBytes(UTF_8), true);
        drops.heard("47".getBytes(UTF_8), false);
        drops.heard("many".getBytes(UTF_8), false);
        contours(1_000, 50);
        drops.heard("90".getBytes(UTF_8), false);

        assertThat(lost).containsExactly(7L);
    }
}
