package dev.shapeline.line.settings;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.match.MatchSettings;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one line, in layers: each {@code with} method returns a copy in which its values win. A value is
 * checked when it is added, and an error names the setting and where it came from, but never a secret. Immutable.
 */
public final class Settings {
    /** The prefix of settings that go to Kafka's clients. */
    public static final String KAFKA = "kafka.";

    /** The prefix of settings that go to the embedded broker. */
    public static final String EMBEDDED_KAFKA = "embedded.kafka.";

    /** The prefix of the matcher's flags. */
    public static final String MATCH = "match.";

    /** The prefix of the registry's TLS settings, which have Kafka's names after it. */
    public static final String REGISTRY_TLS = "schema.registry.ssl.";

    /** The same for the MQTT broker. */
    public static final String MQTT_TLS = "mqtt.ssl.";

    private static final String ENVIRONMENT = "SHAPELINE_";
    private static final Pattern SECRET = Pattern.compile("password|secret|token$|jaas|user\\.info|\\.key$");

    private final SortedMap<String, Value> values;

    private record Value(String text, String origin) {}

    /** A setting as it may be shown: a secret's value is masked. */
    public record Shown(String name, String value, String origin) {}

    private Settings(SortedMap<String, Value> values) {
        this.values = values;
    }

    public static Settings defaults() {
        SortedMap<String, Value> values = new TreeMap<>();
        for (Setting setting : Setting.values()) {
            values.put(setting.key(), new Value(setting.standard(), "default"));
        }
        return new Settings(values);
    }

    /** Adds a properties file in UTF-8. */
    public Settings withFile(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new IllegalArgumentException(file + ": this user may not read it", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": cannot be read as properties in UTF-8: " + e.getMessage(), e);
        }
        return with(
                properties.stringPropertyNames().stream()
                        .collect(Collectors.toMap(name -> name, properties::getProperty)),
                file.toString());
    }

    /** Adds the variables that name a setting: SHAPELINE_TOPIC_PREFIX is topic.prefix. Others are ignored. */
    public Settings withEnvironment(Map<String, String> environment) {
        Map<String, String> layer = new HashMap<>();
        environment.forEach((variable, value) -> {
            if (variable.startsWith(ENVIRONMENT)) {
                layer.put(
                        variable.substring(ENVIRONMENT.length())
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '.'),
                        value);
            }
        });
        layer.keySet().removeIf(name -> !isKnown(name));
        return with(layer, "environment");
    }

    /** Adds one value, unless it is null. */
    public Settings with(Setting setting, @Nullable Object value, String origin) {
        return value == null ? this : with(Map.of(setting.key(), value.toString()), origin);
    }

    public Settings with(Map<String, String> layer, String origin) {
        SortedMap<String, Value> next = new TreeMap<>(values);
        layer.forEach((name, given) -> {
            String text = given.strip();
            if (!isKnown(name)) {
                throw new IllegalArgumentException(origin + ": there is no setting " + name
                        + " ('shapeline settings' lists them, and Kafka's own start with " + KAFKA + ")");
            }
            String expected = fixed(name).map(setting -> setting.expected(text)).orElse(null);
            if (expected != null) {
                throw new IllegalArgumentException(origin + ": " + name + " must be " + expected);
            }
            next.put(name.startsWith(MATCH) ? name.replace('-', '.') : name, new Value(text, origin));
        });
        return new Settings(next);
    }

    public String text(Setting setting) {
        return requireNonNull(values.get(setting.key())).text();
    }

    /** Whether a setting that is empty by default has a value. */
    public boolean has(Setting setting) {
        return !text(setting).isEmpty();
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public Duration millis(Setting setting) {
        return Duration.ofMillis(number(setting));
    }

    public boolean isOn(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    /** The settings whose names start with a prefix, without it. */
    public Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), value.text());
            }
        });
        return found;
    }

    /**
     * How this line matches: by the flags that were given, and for the others by any setting match.FLAG.
     *
     * @throws IllegalArgumentException naming the setting that is wrong or unknown
     */
    public MatchSettings matching(Map<String, String> flags) {
        Map<String, String> named = new TreeMap<>();
        under(MATCH).forEach((name, value) -> named.put(name.replace('.', '-'), value));
        String origin = flags.keySet().containsAll(named.keySet()) ? "" : "in the settings " + MATCH + "*: ";
        named.putAll(flags);
        try {
            return MatchSettings.of(named);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(origin + e.getMessage(), e);
        }
    }

    /** The consumer group of the sorting. */
    public String group() {
        return under(KAFKA).getOrDefault("application.id", text(Setting.TOPIC_PREFIX));
    }

    /**
     * Under its own group protocol Kafka Streams makes its consumers itself, and so passes over those that guard the line.
     *
     * @throws IllegalArgumentException when that is asked for, and not allowed
     */
    public void requireGuards() {
        if ("streams".equalsIgnoreCase(under(KAFKA).get("group.protocol")) && !isOn(Setting.ALLOW_UNGUARDED)) {
            throw new IllegalArgumentException(
                    "with kafka.group.protocol=streams a backlog can exhaust the memory, and instances"
                            + " with other matching settings give other bins unnoticed: remove that setting, or set allow.unguarded=true");
        }
    }

    /** Every setting, in the order of names. */
    public List<Shown> shown() {
        List<Shown> shown = new ArrayList<>();
        values.forEach((name, value) -> {
            boolean masked = SECRET.matcher(name).find() && !value.text().isEmpty();
            shown.add(new Shown(name, masked ? "********" : value.text(), value.origin()));
        });
        return shown;
    }

    private static boolean isKnown(String name) {
        return fixed(name).isPresent()
                || Stream.of(KAFKA, EMBEDDED_KAFKA, MATCH, REGISTRY_TLS, MQTT_TLS)
                        .anyMatch(name::startsWith);
    }

    private static Optional<Setting> fixed(String name) {
        return Stream.of(Setting.values())
                .filter(setting -> setting.key().equals(name))
                .findFirst();
    }
}
