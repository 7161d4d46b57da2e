package dev.shapeline.study.replay;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.MemoryRegistry;
import dev.shapeline.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The line of the golden recording: good, flipped, flawed, strange, ambiguous and unusable parts, in each profile. */
final class GoldenShift implements Archive {
    private static final String TOPIC = "golden.contours";

    private final Registry registry = new MemoryRegistry();
    private final List<Shape> taught = new ArrayList<>(Catalogue.hardware());
    private final List<Contour> contours = new ArrayList<>();
    private final List<MatchEvent> answers = new ArrayList<>();

    GoldenShift() {
        taught.addAll(
                List.of(Samples.ELL, Samples.WEDGE, Samples.WEDGE.withId("twin").withLabel("twin")));
        for (Profile profile : Profile.values()) {
            List<Shape> shapes = new ArrayList<>(Samples.queries("drawn", 2));
            shapes.add(Samples.notANumber("nan"));
            shapes.add(new SimulatedCamera(1, 4)
                    .shoot(Samples.ELL)
                    .withMmPerUnit(null)
                    .withId("coarse")
                    .withLabel(null));
            shapes.add(Samples.ELL.withId("unchecked").withLabel(null).withMmPerUnit(1.0));
            Conveyor conveyor = new Conveyor(List.of(Profile.values()).indexOf(profile));
            for (int i = 0; i < (profile == Profile.PARTS ? 24 : 8); i++) {
                shapes.add(conveyor.next(List.of(Conveyor.Kind.values()).get(i % 4))
                        .shape());
            }
            for (Shape shape : shapes) {
                Contour contour = Contour.of(shape, 0);
                answers.add(MatchEvent.of(
                        Answer.refusal(shape.id(), Verdict.UNKNOWN, Cause.UNUSABLE, "not decided yet"),
                        contour,
                        new Source(TOPIC, 0, contours.size()),
                        taught.size(),
                        MatchSettings.of(profile).text()));
                contours.add(contour);
            }
        }
    }

    /** Replaces the answers by those of this build. */
    GoldenShift answered() {
        List<Replayed> replayed = Shift.asRecorded(this).replayed();
        answers.clear();
        replayed.forEach(one -> answers.add(one.event()));
        return this;
    }

    @Override
    public String topic() {
        return TOPIC;
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public Optional<String> settings() {
        return Optional.empty();
    }

    @Override
    public void gallery(Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        EventWriter<GalleryEvent> events = EventWriter.of(Codecs.GALLERY, TOPIC, registry);
        for (int i = 0; i < taught.size(); i++) {
            sink.accept(record(i, events.write(Samples.teach(taught.get(i)))));
        }
    }

    @Override
    public void contours(boolean withAnswers, Run run, Sink sink) {
        for (int i = 0; i < contours.size(); i++) {
            sink.accept(
                    record(i, EventWriter.of(Codecs.CONTOUR, TOPIC, registry).write(contours.get(i))),
                    EventWriter.of(Codecs.MATCH, TOPIC, registry).write(answers.get(i)));
        }
    }

    private static ConsumerRecord<byte[], byte[]> record(long offset, byte[] value) {
        return new ConsumerRecord<>(TOPIC, 0, offset, new byte[] {1}, value);
    }
}
