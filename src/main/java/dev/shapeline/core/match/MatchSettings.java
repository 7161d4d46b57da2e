package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.SettingsText;
import dev.shapeline.core.match.spectral.TangentDistance;
import java.util.Map;

/**
 * Everything beside the query and the gallery that an answer depends on. The constructor refuses a setting that the
 * profile would ignore.
 *
 * @param top how many candidates an answer lists
 * @param descriptorOnly whether to rank by the descriptor and skip the profile's alignment
 */
public record MatchSettings(
        Profile profile,
        int top,
        boolean descriptorOnly,
        DescriptorSettings descriptor,
        TangentDistance tangentDistance) {
    public static final int DEFAULT_TOP = 3;

    public MatchSettings {
        if (top < 1) {
            throw new IllegalArgumentException("top must be at least 1, not " + top);
        }
        if (!descriptorOnly && profile != Profile.PAPER) {
            if (tangentDistance != TangentDistance.NONE) {
                throw new IllegalArgumentException("--tangent-distance needs --descriptor-only or --profile paper");
            }
            if (descriptor.dimensions() == DescriptorSettings.BY_VARIANCE) {
                throw new IllegalArgumentException("--dimensions 99% needs --descriptor-only or --profile paper");
            }
        }
    }

    public MatchSettings(Profile profile, int top, boolean descriptorOnly, DescriptorSettings descriptor) {
        this(profile, top, descriptorOnly, descriptor, TangentDistance.NONE);
    }

    public static MatchSettings of(Profile profile) {
        return new MatchSettings(profile, DEFAULT_TOP, false, profile.descriptor());
    }

    /**
     * From values under the names of their flags. Those that are left out are the profile's own.
     *
     * @throws IllegalArgumentException naming the setting that is wrong or unknown
     */
    public static MatchSettings of(Map<String, String> named) {
        return SettingsText.read(named, pairs -> {
            Profile profile = pairs.optional("profile", SettingsText.constant(Profile.class))
                    .orElse(Profile.PARTS);
            return new MatchSettings(
                    profile,
                    pairs.optional("top", Integer::valueOf).orElse(DEFAULT_TOP),
                    pairs.optional("descriptor-only", SettingsText::truth).orElse(false),
                    profile.descriptor().changedBy(pairs),
                    tangentDistance(pairs));
        });
    }

    private static TangentDistance tangentDistance(SettingsText pairs) {
        return pairs.optional("tangent-distance", SettingsText.constant(TangentDistance.class))
                .orElse(TangentDistance.NONE);
    }

    public MatchSettings withTop(int value) {
        return new MatchSettings(profile, value, descriptorOnly, descriptor, tangentDistance);
    }

    /** The text that answers carry, from which {@link #parse} rebuilds these settings. */
    public String text() {
        return "profile=%s top=%s descriptor-only=%s %s%s"
                .formatted(
                        SettingsText.word(profile),
                        top,
                        descriptorOnly,
                        descriptor.text(),
                        tangentDistance == TangentDistance.NONE
                                ? ""
                                : " tangent-distance=" + SettingsText.word(tangentDistance));
    }

    /**
     * Reads what {@link #text} wrote, in this version or an earlier one.
     *
     * @throws IllegalArgumentException naming the setting that is wrong or unknown
     */
    public static MatchSettings parse(String text) {
        return SettingsText.read(
                text,
                pairs -> new MatchSettings(
                        pairs.required("profile", SettingsText.constant(Profile.class)),
                        pairs.required("top", Integer::valueOf),
                        pairs.required("descriptor-only", Boolean::valueOf),
                        DescriptorSettings.read(pairs),
                        tangentDistance(pairs)));
    }
}
