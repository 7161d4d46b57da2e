package dev.shapeline.api;

import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.service.HostedGuards;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.sorting.GalleryStore;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.InstantSource;

/** What a line has beside its topics' records, and a test kit stands in for. */
interface Brokers {
    InstantSource clock();

    MeterRegistry meters();

    /** The caller closes it. */
    Cluster connect();

    /** Makes the topics, for a topology that is to sort. */
    void prepareSorting();

    /** Stops that topology when its gallery is not the line's. */
    void guard(GalleryStore store);

    /** To which every contour that has been sent by now is old. */
    Freshness freshness();

    record Real(Settings settings) implements Brokers {
        @Override
        public InstantSource clock() {
            return InstantSource.system();
        }

        @Override
        public MeterRegistry meters() {
            CompositeMeterRegistry ofLine = new CompositeMeterRegistry();
            ofLine.config().commonTags("line", settings.text(Setting.TOPIC_PREFIX));
            return ofLine.add(Metrics.globalRegistry);
        }

        @Override
        public Cluster connect() {
            return new Cluster(settings);
        }

        @Override
        public void prepareSorting() {
            try (Cluster cluster = connect()) {
                if (LineMatching.running(cluster).isPresent()) {
                    throw new LineException(
                            "a service sorts the line " + cluster.topics().prefix()
                                    + " already: stop it, give yours another topic.prefix, or only read its decisions",
                            null);
                }
                new TopicSetup(cluster).all();
            }
        }

        @Override
        public void guard(GalleryStore store) {
            HostedGuards.start(settings, store);
        }

        @Override
        public Freshness freshness() {
            try (Cluster cluster = connect()) {
                return Freshness.fromNow(cluster);
            }
        }
    }
}
