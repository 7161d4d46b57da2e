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
 * @param requireScale whether a query without a scale is turned away
 * @param caution in {@code organic}: above 1 for fewer wrong bins and strangers, below it for fewer false rejects
 * @param heaps in {@code parts}: whether a contour that nothing fits is searched for parts that touch
 */
public record MatchSettings(
        Profile profile,
        int top,
        boolean descriptorOnly,
        DescriptorSettings descriptor,
        TangentDistance tangentDistance,
        boolean requireScale,
        double caution,
        boolean heaps) {

    public static final int DEFAULT_TOP = 3;

    private static final int MOST_CAUTION = 4;

    public MatchSettings {
        if (top < 1) {
            throw new IllegalArgumentException("top must be at least 1, not " + top);
        }
        if (!(caution >= 0 && caution <= MOST_CAUTION)) {
            throw new IllegalArgumentException("caution must be from 0 to " + MOST_CAUTION + ", not " + caution);
        }
        if (caution != 1 && (descriptorOnly || profile != Profile.ORGANIC)) {
            throw new IllegalArgumentException("caution applies only to the organic profile, when it aligns outlines");
        }
        if (!descriptorOnly && profile != Profile.PAPER) {
            if (tangentDistance != TangentDistance.NONE) {
                throw new IllegalArgumentException(
                        "tangent-distance applies only with descriptor-only, or to the paper profile");
            }
            if (descriptor.dimensions() == DescriptorSettings.BY_VARIANCE) {
                throw new IllegalArgumentException(
                        "dimensions by variance apply only with descriptor-only, or to the paper profile");
            }
        }
    }

    public MatchSettings(Profile profile, int top, boolean descriptorOnly, DescriptorSettings descriptor) {
        this(profile, top, descriptorOnly, descriptor, TangentDistance.NONE);
    }

    public MatchSettings(
            Profile profile, int top, boolean descriptorOnly, DescriptorSettings descriptor, TangentDistance side) {
        this(profile, top, descriptorOnly, descriptor, side, false, 1, true);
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
            return read(
                    pairs,
                    profile,
                    pairs.optional("top", Integer::valueOf).orElse(DEFAULT_TOP),
                    pairs.optional("descriptor-only", SettingsText::truth).orElse(false),
                    profile.descriptor().changedBy(pairs));
        });
    }

    private static MatchSettings read(
            SettingsText pairs, Profile profile, int top, boolean descriptorOnly, DescriptorSettings descriptor) {
        return new MatchSettings(
                profile,
                top,
                descriptorOnly,
                descriptor,
                pairs.optional("tangent-distance", SettingsText.constant(TangentDistance.class))
                        .orElse(TangentDistance.NONE),
                pairs.optional("require-scale", SettingsText::truth).orElse(false),
                pairs.optional("caution", Double::valueOf).orElse(1.0),
                pairs.optional("heaps", SettingsText::truth).orElse(true));
    }

    public MatchSettings withTop(int value) {
        return new MatchSettings(
                profile, value, descriptorOnly, descriptor, tangentDistance, requireScale, caution, heaps);
    }

    public MatchSettings withCaution(double value) {
        return new MatchSettings(profile, top, descriptorOnly, descriptor, tangentDistance, requireScale, value, heaps);
    }

    /** The text that answers carry, from which {@link #parse} rebuilds these settings. */
    public String text() {
        return "profile=%s top=%s descriptor-only=%s %s%s%s%s%s"
                .formatted(
                        SettingsText.word(profile),
                        top,
                        descriptorOnly,
                        descriptor.text(),
                        tangentDistance == TangentDistance.NONE
                                ? ""
                                : " tangent-distance=" + SettingsText.word(tangentDistance),
                        requireScale ? " require-scale=true" : "",
                        caution == 1 ? "" : " caution=" + caution,
                        heaps ? "" : " heaps=false");
    }

    /**
     * Reads what {@link #text} wrote, in this version or an earlier one.
     *
     * @throws IllegalArgumentException naming the setting that is wrong or unknown
     */
    public static MatchSettings parse(String text) {
        return SettingsText.read(
                text,
                pairs -> read(
                        pairs,
                        pairs.required("profile", SettingsText.constant(Profile.class)),
                        pairs.required("top", Integer::valueOf),
                        pairs.required("descriptor-only", Boolean::valueOf),
                        DescriptorSettings.read(pairs)));
    }
}
