package dev.shapeline.api;

import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * Where a line is, and its typed topics. It is immutable, and holds no connection.
 *
 * <pre>{@code
 * Line line = Line.at("kafka:9092", "http://registry:8081", Duration.ofMillis(300)).with("topic.prefix", "line3");
 * }</pre>
 */
public final class Line {
    static final String ORIGIN = "the program";

    final Settings settings;
    final Topics topics;
    final Brokers brokers;

    Line(Settings settings, Topics topics, Brokers brokers) {
        this.settings = settings;
        this.topics = topics;
        this.brokers = brokers;
    }

    private static Line of(Settings settings) {
        Topics topics = new Topics(settings.text(Setting.TOPIC_PREFIX), Cluster.registryClient(settings));
        return new Line(settings, topics, new Brokers.Real(settings));
    }

    /**
     * {@return the line with the prefix {@code shapeline}}
     *
     * @param bootstrapServers Kafka's HOST:PORT, or several with commas
     * @param registryUrl the schema registry's
     * @param deadline the longest time from the camera to your gate. After it, a decision is late
     */
    public static Line at(String bootstrapServers, String registryUrl, Duration deadline) {
        return of(Settings.defaults()
                .with(
                        Map.of(
                                Setting.BOOTSTRAP_SERVERS.key(), bootstrapServers,
                                Setting.SCHEMA_REGISTRY_URL.key(), registryUrl,
                                Setting.DEADLINE_MS.key(), String.valueOf(deadline.toMillis())),
                        ORIGIN));
    }

    /**
     * {@return the line that a service with these settings runs, with its deadline} As for the service, variables such as
     * {@code SHAPELINE_TOPIC_PREFIX} win over the file.
     *
     * @param file such as /etc/shapeline/shapeline.properties
     */
    public static Line fromFile(Path file) {
        return of(Settings.defaults().withFile(file).withEnvironment(System.getenv()));
    }

    /**
     * {@return a copy with one setting changed}
     *
     * @param name any that {@code shapeline settings} lists, or one of Kafka's after {@code kafka.}
     * @param value its text
     */
    public Line with(String name, String value) {
        Settings changed = settings.with(Map.of(name, value), ORIGIN);
        if (!(brokers instanceof Brokers.Real)) {
            throw new IllegalStateException("the settings of a test kit's line are given when the kit is made");
        }
        return of(changed);
    }

    /** {@return the topic that cameras write to} */
    public EventTopic<Outline> contours() {
        return new EventTopic<>(topics.contours(), Outline::new, outline -> outline.contour);
    }

    /** {@return the topic with an answer for each outline, which may be only one view of a part} */
    public EventTopic<Answer> matches() {
        return new EventTopic<>(topics.matches(), Answer::new, answer -> answer.event);
    }

    /**
     * {@return the topic with a decision for each part, for accounts} A serde cannot tell a repeat or an old record, so
     * every decision that it reads is late. A gate uses {@link LineClient#follow} or {@link LineStreams#decisions}.
     */
    public EventTopic<Decision> parts() {
        return new EventTopic<>(topics.parts(), Decision::stored, decision -> decision.answer().event);
    }

    @Override
    public String toString() {
        return topics.prefix() + " at " + settings.text(Setting.BOOTSTRAP_SERVERS);
    }
}
