package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ModbusIT {
    private final Mbpoll plc = new Mbpoll();

    private TestLine line(String changeover) {
        return Parts.line(
                Map.of("modbus.port", String.valueOf(plc.port), "modbus.queue", "4", "modbus.changeover", changeover));
    }

    @Test
    void resultsWaitForTheirAcknowledgementAndAnOverrunShows() {
        try (TestLine line = line("false");
                TestPlant plant = new TestPlant(line.cluster())) {
            assertThat(plant.plant.troubles()).containsEntry("modbus", "no PLC is reading the results");
            for (int trigger = 70_000; trigger < 70_006; trigger++) {
                line.ask(List.of(Parts.shape(trigger % 2 == 0 ? ELL : WEDGE, trigger)));
            }
            eventually(() -> plant.service.metrics().contains("shapeline_modbus_dropped_total 2"));
            int[] full = plc.inputs();
            assertThat(List.of(full[Mbpoll.READY], full[Mbpoll.WAITING], full[Mbpoll.OVERRUN], full[Mbpoll.RECIPE]))
                    .containsExactly(1, 4, 1, 1);
            assertThat(plant.plant.troubles().get("modbus")).contains("results were lost");

            plc.write(0, full[Mbpoll.SEQUENCE] % 65_535 + 1);
            assertThat(Stream.generate(plc::take).limit(4))
                    .extracting(Mbpoll::trigger, shown -> shown[Mbpoll.BIN], shown -> shown[Mbpoll.VERDICT])
                    .containsExactly(
                            tuple(70_000, 3, 1), tuple(70_003, 7, 1), tuple(70_004, 3, 1), tuple(70_005, 7, 1));
            assertThat(plc.write(0, 0, 1, 0).status()).isZero();
            assertThat(Arrays.copyOfRange(plc.inputs(), Mbpoll.WAITING, Mbpoll.RECIPE))
                    .containsOnly(0);
            assertThat(plant.plant.troubles()).isEmpty();

            assertThat(plc.write(2, 2).out()).contains("Illegal data address");
            assertThat(plc.run("-t", "3", "-r", "30", "-c", "3", "127.0.0.1").out())
                    .contains("Illegal data address");
            assertThat(plc.run("-t", "0", "-r", "0", "127.0.0.1").out()).contains("Illegal function");

            int beat = plc.inputs()[Mbpoll.HEARTBEAT];
            eventually(() -> plc.inputs()[Mbpoll.HEARTBEAT] > beat);
            plant.service.close();
            int[] stopped = plc.inputs();
            await().during(Duration.ofMillis(500))
                    .atMost(TestLine.PATIENCE)
                    .until(() -> plc.inputs()[Mbpoll.HEARTBEAT] <= stopped[Mbpoll.HEARTBEAT] + 1);
            assertThat(stopped[Mbpoll.READY]).isZero();
        }
    }

    @Test
    void thePlcChangesOverByNumberOnceHoweverOftenItAsks() {
        try (TestLine line = line("true");
                TestPlant plant = new TestPlant(line.cluster())) {
            assertThat(plc.write(2, 9).out()).contains("Illegal data value");
            assertThat(plc.inputs()[Mbpoll.CHANGEOVER]).isEqualTo(2);
            int before = line.records(line.topics().gallery().name()).size();

            eventually(() -> plc.write(2, 2).status() == 0 && plc.inputs()[Mbpoll.CHANGEOVER] == 0);
            assertThat(plc.inputs()[Mbpoll.RECIPE]).isEqualTo(2);
            assertThat(line.records(line.topics().gallery().name())).hasSize(before + 1);
            line.ask(List.of(Parts.shape(WEDGE, 1)));
            line.ask(List.of(Parts.shape(ELL, 2)));
            assertThat(Stream.generate(plc::take).limit(2))
                    .extracting(shown -> shown[Mbpoll.BIN])
                    .containsExactly(5, 0);
            assertThat(plant.plant.troubles()).isEmpty();
        }
    }

    @Test
    void aPlcThatRepeatsItsRecipeLeavesAnOperatorsChoiceAndFindsItsResultsAfterARestart() {
        try (TestLine line = line("true")) {
            try (TestPlant plant = new TestPlant(line.cluster())) {
                assertThat(plc.write(2, 1).status()).isZero();
                line.change(RecipePlans.use("tuesday", null));
                IntStream.of(1, 2, 3).forEach(trigger -> {
                    line.ask(List.of(Parts.shape(WEDGE, trigger)));
                    eventually(() -> plc.inputs()[Mbpoll.WAITING] == trigger);
                });
                repeatingChangesNothing();
                assertThat(plc.take()[Mbpoll.BIN]).isEqualTo(5);
                assertThat(plant.service.metrics()).contains("shapeline_modbus_waiting 2");
            }
            try (TestPlant plant = new TestPlant(line.cluster())) {
                repeatingChangesNothing();
                assertThat(Stream.generate(plc::take).limit(2))
                        .extracting(Mbpoll::trigger, shown -> shown[Mbpoll.BIN], shown -> shown[Mbpoll.VERDICT])
                        .containsExactlyInAnyOrder(tuple(2, 0, 7), tuple(3, 0, 7));
                assertThat(plc.inputs()[Mbpoll.WAITING]).isZero();

                plc.write(2, 0);
                plc.write(2, 1);
                eventually(() -> plc.inputs()[Mbpoll.RECIPE] == 1);
                assertThat(plant.service.metrics()).contains("shapeline_modbus_dropped_total 0");
            }
        }
    }

    private void repeatingChangesNothing() {
        assertThat(plc.write(2, 1).status()).isZero();
        assertThat(Arrays.copyOfRange(plc.inputs(), Mbpoll.RECIPE, Mbpoll.CHANGEOVER + 1))
                .containsExactly(2, 0);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the second PLC needs a second loopback address")
    void twoPlcsEachGetEveryResultByAnyFunction() throws IOException {
        try (TestLine line = line("false");
                TestPlant plant = new TestPlant(line.cluster());
                RawPlc other = new RawPlc("127.0.0.2", plc.port)) {
            for (int[] unknown : new int[][] {{8, 0, 0, 1, 2}, {17}, {43, 14, 1, 0}, {1}, {99}}) {
                assertThat(other.ask(unknown)).containsExactly(unknown[0] | 0x80, 1);
            }
            assertThat(other.ask(3, 0)).containsExactly(0x83, 3);
            assertThat(other.ask(3, 0, 99, 0, 2)).containsExactly(0x83, 2);
            assertThat(other.ask(3, 0, 131, 0, 2)).containsExactly(0x83, 2);
            assertThat(other.ask(6, 0, 104, 0, 1)).containsExactly(0x86, 2);
            assertThat(other.acknowledgeAndRead(0)[Mbpoll.WAITING]).isZero();

            line.ask(List.of(Parts.shape(ELL, 1)));
            eventually(() -> plc.inputs()[Mbpoll.WAITING] == 1);
            line.ask(List.of(Parts.shape(WEDGE, 2)));
            eventually(() -> plc.inputs()[Mbpoll.WAITING] == 2);
            assertThat(plc.holding(102, 20)).isEqualTo(Arrays.copyOfRange(plc.inputs(), 2, 22));
            assertThat(List.of(plc.take(), plc.take()))
                    .extracting(shown -> shown[Mbpoll.BIN])
                    .containsExactly(3, 7);
            assertThat(plant.service.metrics()).contains("shapeline_modbus_waiting 0");

            int[] first = other.acknowledgeAndRead(0);
            int[] second = other.acknowledgeAndRead(first[Mbpoll.SEQUENCE]);
            assertThat(List.of(first[Mbpoll.BIN], second[Mbpoll.BIN])).containsExactly(3, 7);
            assertThat(other.acknowledgeAndRead(first[Mbpoll.SEQUENCE])[Mbpoll.WAITING])
                    .isEqualTo(1);
        }
    }

    @Test
    void anOutputTopicOnTheBrokersClockDoesNotHideAContoursAge() {
        try (TestLine line = line("false");
                TestPlant plant = startOnSendersClock(line)) {
            String topic = line.topics().contours().name();
            long twoHoursAgo = Instant.now().minus(Duration.ofHours(2)).toEpochMilli();
            line.write(new ProducerRecord<>(
                    topic,
                    0,
                    twoHoursAgo,
                    null,
                    line.writer(Codecs.CONTOUR, topic).write(Contour.of(Parts.shape(ELL, 8), 0))));

            int[] shown = plc.take();
            assertThat(List.of(
                            Mbpoll.trigger(shown), shown[Mbpoll.BIN], shown[Mbpoll.VERDICT], shown[Mbpoll.FLAGS] & 1))
                    .containsExactly(8, 0, 7, 1);
            assertThat(plant.service.metrics()).contains("shapeline_late_total{link=\"modbus\"} 1");
        }
    }

    private static TestPlant startOnSendersClock(TestLine line) {
        line.configure(line.topics().contours().name(), "message.timestamp.type", "CreateTime");
        line.configure(line.topics().matches().name(), "message.timestamp.type", "LogAppendTime");
        return new TestPlant(line.cluster());
    }
}
