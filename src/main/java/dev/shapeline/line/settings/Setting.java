package dev.shapeline.line.settings;

import java.net.URI;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that have a fixed name. Names that Confluent's clients also have mean the same here. */
public enum Setting {
    BOOTSTRAP_SERVERS("127.0.0.1:9092"),
    SCHEMA_REGISTRY_URL("http://127.0.0.1:8081"),
    AUTO_REGISTER_SCHEMAS("true"),
    BASIC_AUTH_USER_INFO(""),
    BEARER_AUTH_TOKEN(""),
    CONNECT_TIMEOUT_MS(10_000, 100, 3_600_000),
    TOPIC_PREFIX("shapeline"),
    TOPIC_PARTITIONS(4, 1, 10_000),
    TOPIC_REPLICAS(0, 0, 100),
    /** Whoever deleted a topic gets this long to make it again with settings of their own. */
    TOPIC_GRACE_MS(15_000, 0, 3_600_000),
    RECORD_MAX_BYTES(4 << 20, 64 << 10, 8 << 20),
    EXACTLY_ONCE("false"),
    GALLERY_WAIT_MS(10_000, 0, 120_000),
    WARMUP_MS(3_000, 0, 600_000),
    /** Longer than a decision takes, and than the default wait for a gallery revision. */
    STALL_MS(15_000, 1_000, 3_600_000),
    ALLOW_UNGUARDED("false"),
    HTTP_HOST("127.0.0.1"),
    HTTP_PORT(8080, 0, 65_535),
    HTTP_ALLOWED_HOSTS(""),
    HTTP_TOKEN(""),
    MQTT_URL(""),
    MQTT_PREFIX(""),
    MQTT_USERNAME(""),
    MQTT_PASSWORD(""),
    MQTT_CLIENT_ID(""),
    MQTT_VERSION("auto"),
    MQTT_RETAIN("true"),
    MODBUS_HOST("127.0.0.1"),
    MODBUS_PORT("", 0, 65_535),
    MODBUS_QUEUE(1_000, 2, 30_000),
    MODBUS_CHANGEOVER("false"),
    MODBUS_CAMERAS(""),
    OPCUA_HOST("127.0.0.1"),
    OPCUA_PORT("", 0, 65_535),
    OPCUA_USERNAME(""),
    OPCUA_PASSWORD(""),
    OPCUA_NAMES(""),
    OPCUA_FOLDER("opcua"),
    OPCUA_QUEUE(1_000, 2, 30_000),
    OPCUA_CHANGEOVER("false"),
    DECISIONS_ENABLED("false"),
    DEADLINE_MS(2_000, 1, 86_400_000),
    WATCH_ENABLED("true"),
    WATCH_LOCAL("true"),
    WATCH_WINDOW_MS(60_000, 1_000, 86_400_000),
    WATCH_SILENCE_MS(60_000, 0, 604_800_000),
    EMBEDDED_HOST("127.0.0.1"),
    EMBEDDED_BROKER_PORT(9092, 0, 65_535),
    EMBEDDED_REGISTRY_PORT(8081, 0, 65_535);

    private final String standard;
    private final int least;
    private final int most;

    Setting(String standard) {
        this(standard, 0, 0);
    }

    Setting(int standard, int least, int most) {
        this(String.valueOf(standard), least, most);
    }

    Setting(String standard, int least, int most) {
        this.standard = standard;
        this.least = least;
        this.most = most;
    }

    /** The name in a file, such as {@code topic.prefix}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    String standard() {
        return standard;
    }

    /** What the value should have been, or null if it is acceptable. */
    @Nullable
    String expected(String value) {
        if (value.isEmpty() && standard.isEmpty()) {
            return null;
        }
        if (most > 0) {
            boolean fits =
                    value.matches("\\d{1,9}") && Integer.parseInt(value) >= least && Integer.parseInt(value) <= most;
            return fits ? null : "a whole number from " + least + " to " + most;
        }
        return switch (this) {
            case AUTO_REGISTER_SCHEMAS,
                    EXACTLY_ONCE,
                    ALLOW_UNGUARDED,
                    MQTT_RETAIN,
                    MODBUS_CHANGEOVER,
                    OPCUA_CHANGEOVER,
                    DECISIONS_ENABLED,
                    WATCH_ENABLED,
                    WATCH_LOCAL -> value.matches("(?i)true|false") ? null : "true or false";
            case TOPIC_PREFIX -> value.matches("[\\w.-]{1,200}") ? null : "letters, digits, '.', '_' and '-'";
            case HTTP_ALLOWED_HOSTS ->
                value.matches("\\*|[\\w.:-]+( *, *[\\w.:-]+)*") ? null : "host names between commas, or *";
            case BASIC_AUTH_USER_INFO -> value.contains(":") ? null : "USER:PASSWORD";
            case MQTT_URL ->
                value.matches("(tcp|mqtt|ssl|mqtts)://[^@?#/]+/?") && hasHost(value)
                        ? null
                        : "tcp://HOST:PORT, or ssl://HOST:PORT for TLS, with any credentials in mqtt.username and mqtt.password";
            case MQTT_VERSION -> value.matches("auto|5|3\\.1\\.1") ? null : "auto, 5 or 3.1.1";
            case MQTT_CLIENT_ID -> value.matches("\\P{Cntrl}{1,256}") ? null : "one line of up to 256 characters";
            case MQTT_PREFIX ->
                value.matches("[^$#+\\p{Cntrl}][^#+\\p{Cntrl}]{0,199}(?<!/)")
                        ? null
                        : "an MQTT topic, with no wildcard and no '/' at its end";
            case BEARER_AUTH_TOKEN, HTTP_TOKEN -> value.matches("\\p{Graph}*") ? null : "one word of ASCII";
            case SCHEMA_REGISTRY_URL ->
                Stream.of(value.split(",", -1)).allMatch(url -> isBaseUrl(url.strip()))
                        ? null
                        : "http://HOST:PORT or https://HOST:PORT, with any credentials in basic.auth.user.info";
            default -> value.isEmpty() ? "set" : null;
        };
    }

    private static boolean isBaseUrl(String text) {
        return text.matches("https?://[^@?#]+") && hasHost(text);
    }

    private static boolean hasHost(String text) {
        try {
            URI url = URI.create(text);
            return url.getHost() != null && url.getPort() <= 65_535;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
