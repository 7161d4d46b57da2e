package dev.shapeline.core.descriptor;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Reads the {@code key=value key=value} text in which answers and models store their settings. A key that nothing takes
 * is refused, since ignoring a later version's setting would give other answers without saying so.
 */
public final class SettingsText {
    private final Map<String, String> values = new TreeMap<>();

    private SettingsText() {}

    /**
     * Hands the pairs to a reader, which must take them all.
     *
     * @throws IllegalArgumentException naming the setting that is malformed, missing, repeated or unknown
     */
    public static <T> T read(String text, Function<SettingsText, T> reader) {
        Map<String, String> pairs = new TreeMap<>();
        for (String pair : text.split(" ", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length != 2 || pairs.put(sides[0], sides[1]) != null) {
                throw new IllegalArgumentException("the setting '" + pair + "' is malformed or repeated");
            }
        }
        return read(pairs, reader);
    }

    /** The same for pairs that are apart already. */
    public static <T> T read(Map<String, String> named, Function<SettingsText, T> reader) {
        SettingsText pairs = new SettingsText();
        pairs.values.putAll(named);
        T result = reader.apply(pairs);
        if (!pairs.values.isEmpty()) {
            throw new IllegalArgumentException("this version does not know the settings " + pairs.values.keySet());
        }
        return result;
    }

    public <T> Optional<T> optional(String key, Function<String, T> parser) {
        String value = values.remove(key);
        try {
            return Optional.ofNullable(value).map(parser);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the setting " + key + " cannot be '" + value + "'", e);
        }
    }

    public <T> T required(String key, Function<String, T> parser) {
        return optional(key, parser)
                .orElseThrow(() -> new IllegalArgumentException("the setting " + key + " is missing"));
    }

    /** Reads true or false, and nothing else. */
    public static boolean truth(String word) {
        if (!word.matches("(?i)true|false")) {
            throw new IllegalArgumentException(word);
        }
        return Boolean.parseBoolean(word);
    }

    /** A constant as flags and stored settings spell it: {@code TWO_SIDED} is {@code two-sided}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The inverse of {@link #word}. */
    public static <E extends Enum<E>> Function<String, E> constant(Class<E> type) {
        return word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
