package dev.shapeline.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Topics;
import dev.shapeline.testing.MemoryRegistry;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.common.serialization.Serde;

class EventTopicTest {
    private final Serde<Outline> serde = new EventTopic<>(
                    new Topics("line", new MemoryRegistry()).contours(), Outline::new, outline -> outline.contour)
            .serde();

    @Property(seed = "31", tries = 50)
    void anOutlineComesBackAsItWasWritten(@ForAll @Size(max = 30) double[] xs, @ForAll long lot) {
        double[][] points = new double[xs.length][];
        for (int i = 0; i < xs.length; i++) {
            points[i] = new double[] {xs[i], i};
        }
        Outline written = Outline.of("a", points).withHole(points).withAttribute("lot", "№" + lot);

        Outline read =
                serde.deserializer().deserialize("any", serde.serializer().serialize("any", written));

        assertThat(read.points()).isDeepEqualTo(points);
        assertThat(read.holes().get(0)).isDeepEqualTo(points);
        assertThat(read.attributes()).isEqualTo(written.attributes());
    }
}
