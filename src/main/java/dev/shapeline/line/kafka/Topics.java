package dev.shapeline.line.kafka;

import java.util.List;

/** The names of one line's topics. The prefix is also its consumer group. */
public record Topics(String prefix) {
    public List<String> all() {
        return List.of(contours(), matches(), gallery(), deadLetters());
    }

    public String contours() {
        return prefix + "-contours";
    }

    public String matches() {
        return prefix + "-matches";
    }

    public String gallery() {
        return prefix + "-gallery";
    }

    /** Not one of {@link #all}: it exists only where a setting asks for it. */
    public String decisions() {
        return prefix + "-decisions";
    }

    public String deadLetters() {
        return prefix + "-dead-letters";
    }
}
