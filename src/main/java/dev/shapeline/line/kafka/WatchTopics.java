package dev.shapeline.line.kafka;

import java.util.List;

/** The names of the topics that the watch of one line writes. Its internal topics start with its application id. */
public record WatchTopics(String prefix) {
    public static WatchTopics of(Cluster cluster) {
        return new WatchTopics(cluster.topics().prefix());
    }

    public List<String> all() {
        return List.of(statistics(), totals(), alerts(), unknowns());
    }

    public String statistics() {
        return prefix + "-statistics";
    }

    public String totals() {
        return prefix + "-totals";
    }

    public String alerts() {
        return prefix + "-alerts";
    }

    public String unknowns() {
        return prefix + "-unknowns";
    }
}
