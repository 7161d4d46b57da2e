package dev.shapeline.study.evaluate;

import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that a report says. It holds no time, so the same run gives the same bytes.
 *
 * @param protocol what was taught and what was asked, in words
 * @param settings the matcher's, as text
 * @param blindSpots what the gates were asked to judge and have not seen. Each is a failure, if there are gates
 */
public record Evaluation(String protocol, String settings, Results results, List<Gate> gates, List<String> blindSpots) {
    public Evaluation(String protocol, String settings, Results results, List<Gate> gates) {
        this(protocol, settings, results, gates, List.of());
    }

    /** The blind spots that fail it. */
    List<String> unjudged() {
        return gates.isEmpty() ? List.of() : blindSpots;
    }

    /** Why it has not passed, in sentences. */
    public List<String> failures() {
        return Stream.concat(failedGates().stream().map(gate -> gate.describe(results)), unjudged().stream())
                .toList();
    }

    public List<Gate> failedGates() {
        return gates.stream().filter(gate -> !gate.passes(results)).toList();
    }
}
