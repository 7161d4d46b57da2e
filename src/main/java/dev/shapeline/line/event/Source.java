package dev.shapeline.line.event;

/** The place of a contour in Kafka. Two outputs with the same source are duplicates. */
public record Source(String topic, int partition, long offset) {
    /** PARTITION@OFFSET, as commands print it and take it. */
    public String place() {
        return partition + "@" + offset;
    }
}
