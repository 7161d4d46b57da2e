package dev.shapeline.match;

import dev.shapeline.descriptor.DescriptorSettings;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Everything beside the query and the gallery that an answer depends on.
 *
 * @param top how many candidates an answer lists
 * @param descriptorOnly whether to rank by the descriptor and skip the profile's alignment
 */
public record MatchSettings(Profile profile, int top, boolean descriptorOnly, DescriptorSettings descriptor) {
    public static final int DEFAULT_TOP = 3;

    public static MatchSettings of(Profile profile) {
        return new MatchSettings(profile, DEFAULT_TOP, false, profile.descriptor());
    }

    public MatchSettings withTop(int value) {
        return new MatchSettings(profile, value, descriptorOnly, descriptor);
    }

    /** The text that answers carry, from which {@link #parse} rebuilds these settings. */
    public String text() {
        return "profile=%s top=%s descriptor-only=%s points=%s exponent=%s dimensions=%s"
                .formatted(
                        profile.name().toLowerCase(Locale.ROOT),
                        top,
                        descriptorOnly,
                        descriptor.points(),
                        descriptor.exponent(),
                        descriptor.dimensions());
    }

    public static MatchSettings parse(String text) {
        Map<String, String> values = new HashMap<>();
        for (String pair : text.split(" ", -1)) {
            values.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return new MatchSettings(
                Profile.valueOf(values.getOrDefault("profile", "").toUpperCase(Locale.ROOT)),
                Integer.parseInt(values.getOrDefault("top", "")),
                Boolean.parseBoolean(values.getOrDefault("descriptor-only", "")),
                new DescriptorSettings(
                        Integer.parseInt(values.getOrDefault("points", "")),
                        Double.parseDouble(values.getOrDefault("exponent", "")),
                        Integer.parseInt(values.getOrDefault("dimensions", ""))));
    }
}
