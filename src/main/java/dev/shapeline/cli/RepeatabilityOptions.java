package dev.shapeline.cli;

import dev.shapeline.study.evaluate.Repeatability;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags of the study that measures the same parts again and again. */
final class RepeatabilityOptions {
    @Option(
            names = "--repeatability",
            required = true,
            description =
                    "Study repeated views: spread, bias and share of the tolerance. Views with one label, or none, are one part.")
    boolean chosen;

    @Option(
            names = "--reference",
            paramLabel = "[PART:]NAME=VALUE",
            description = "The true value of a measure, for the bias. Repeat for more.")
    private Map<String, Double> references = new LinkedHashMap<>();

    Repeatability study() {
        if (!references.values().stream().allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a --reference must be a number");
        }
        return new Repeatability(references);
    }
}
