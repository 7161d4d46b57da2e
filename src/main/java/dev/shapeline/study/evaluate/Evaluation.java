package dev.shapeline.study.evaluate;

import java.util.List;

/**
 * Everything that a report says. It holds no time, so the same run gives the same bytes.
 *
 * @param protocol what was taught and what was asked, in words
 * @param settings the matcher's, as text
 */
public record Evaluation(String protocol, String settings, Results results, List<Gate> gates) {
    public List<Gate> failedGates() {
        return gates.stream().filter(gate -> !gate.passes(results)).toList();
    }
}
