package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.Samples.seen;
import static dev.shapeline.testing.TestLine.awaitNotReady;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.client.History;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.kafka.embedded.EmbeddedRegistry;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.testing.OtherSchemas;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.RegistryProxy;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No part is decided with a gallery that may lack a change. */
class GalleryDoubtIT {
    private static final byte[] KEY = {7};
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);

    @TempDir
    Path folder;

    @AutoClose
    private final TestLine line = new TestLine();

    private long log(byte[] value) {
        return line.write(new ProducerRecord<>(line.topics().gallery().name(), KEY, value)) + 1;
    }

    /** Removes the ell, in a schema that no reader has seen yet. */
    private byte[] removal() {
        return OtherSchemas.encode(
                line.cluster().registry(),
                OtherSchemas.event(OtherSchemas.withNewAction(), "REMOVE").build());
    }

    private void sendWithoutRevision(Shape shape) {
        String topic = line.topics().contours().name();
        line.write(
                new ProducerRecord<>(topic, line.writer(Codecs.CONTOUR, topic).write(Contour.of(shape, 0))));
    }

    private RegistryProxy proxy() throws IOException {
        return new RegistryProxy(line.cluster().settings().text(Setting.SCHEMA_REGISTRY_URL), null, null);
    }

    private TestLine through(String registry) {
        return new TestLine(line.cluster().settings().with(Setting.SCHEMA_REGISTRY_URL, registry, "test"));
    }

    @Test
    void aNewerActionStopsTheServiceTheCommandsAndReplayUntilARollback() {
        long certain = line.teach(List.of(ELL, WEDGE));
        Service service = line.serve();
        line.ask(List.of(seen(ELL, "before")));

        log(OtherSchemas.encode(
                line.cluster().registry(),
                OtherSchemas.event(OtherSchemas.withNewAction(), "RETIRE").build()));
        line.send(List.of(seen(ELL, "held")));

        awaitNotReady(service, "action RETIRE");
        eventually(() -> line.cluster().members(line.topics().prefix()).isEmpty());
        Service restarted = line.begin(PARTS);
        awaitNotReady(restarted, "gallery rollback " + certain);
        assertThat(restarted.isLive()).isTrue();
        assertThatThrownBy(() -> line.teach(List.of(ELL))).hasMessageContaining("in doubt");
        Program.Result history = Program.run(folder, line.command("gallery", "history"));
        assertThat(history.status()).isOne();
        assertThat(history.out()).contains("test");
        assertThat(history.err()).contains("in doubt after revision " + certain).hasLineCount(1);
        History past = new TopicArchive(line.cluster(), Range.ALL).history(new ReplayCounts());
        assertThatThrownBy(past::latest).hasMessageContaining("in doubt");
        assertThat(past.at(certain).entries()).hasSize(2);
        assertThat(line.answers()).allMatch(event -> event.answer().id().equals("before"));

        long revision = line.change(new Rollback(certain));

        eventually(() ->
                line.answers().stream().anyMatch(event -> event.answer().id().equals("held")));
        assertThat(line.answers())
                .filteredOn(event -> event.answer().id().equals("held"))
                .allMatch(event -> event.galleryRevision() == revision
                        && "ell".equals(event.answer().label()));
        eventually(() -> service.notReady().isEmpty() && restarted.notReady().isEmpty());
        assertThat(new TopicArchive(line.cluster(), Range.ALL)
                        .history(new ReplayCounts())
                        .latest()
                        .entries())
                .containsExactlyInAnyOrder(ELL, WEDGE);
    }

    @Test
    void oneStaleReplyIsAskedAgain() throws IOException {
        line.teach(List.of(ELL));
        try (RegistryProxy proxy = proxy();
                TestLine behind = through(proxy.url())) {
            behind.serve();
            proxy.failNext(404);
            log(removal());

            assertThat(line.ask(List.of(seen(ELL, "removed"))).get(0).answer().verdict())
                    .isEqualTo(Verdict.UNKNOWN);
        }
    }

    @ParameterizedTest(name = "HTTP {0}")
    @CsvSource({"404, in doubt", "503, HTTP 503"})
    @Slow
    void partsWaitForAChangeWhoseSchemaTheRegistryWithholds(int status, String reason) throws IOException {
        line.teach(List.of(ELL));
        try (RegistryProxy proxy = proxy();
                TestLine behind = through(proxy.url())) {
            Service service = behind.serve();
            line.ask(List.of(seen(WEDGE, "before")));
            proxy.fail("/schemas/ids/", status);
            log(removal());
            awaitNotReady(service, reason);
            sendWithoutRevision(seen(ELL, "removed"));
            int asked = proxy.requests();
            eventually(() -> proxy.requests() > asked + 1);

            proxy.down(false);

            eventually(() -> line.answers().stream()
                    .anyMatch(event -> event.answer().id().equals("removed")));
            assertThat(line.answers()).allMatch(event -> event.answer().verdict() == Verdict.UNKNOWN);
        }
    }

    /** A new registry has no such id, or gives it to the first schema that the service registers, which is another. */
    @ParameterizedTest(name = "schema id {0}")
    @CsvSource({"9999", "1"})
    void aRegistryThatLacksTheLogsSchemasGivesNoEmptyGallery(int id) {
        log(new EventWriter<>(Codecs.GALLERY, id).write(Samples.teach(ELL)));
        try (EmbeddedRegistry empty = new EmbeddedRegistry(folder.resolve("schemas.json"), "127.0.0.1", 0);
                TestLine elsewhere = through(empty.url())) {
            awaitNotReady(elsewhere.begin(PARTS), "in doubt after revision 0");
        }
    }

    @Test
    void aGalleryTopicThatIsMadeAgainIsReadFromItsStart() {
        line.teach(List.of(ELL));
        Service service = line.serve();

        line.delete(line.topics().gallery().name());
        line.teach(List.of(WEDGE, WEDGE.withId("wedge-2"), WEDGE.withId("wedge-3")));

        assertThat(line.ask(Samples.queries("q", 2)))
                .extracting(event -> event.answer().label())
                .containsExactly(null, "wedge");
        assertThat(service.metrics()).contains("shapeline_gallery_entries 3.0");

        line.delete(line.topics().gallery().name());

        awaitNotReady(service, "teach again");
        assertThat(service.isLive()).isTrue();
    }
}
