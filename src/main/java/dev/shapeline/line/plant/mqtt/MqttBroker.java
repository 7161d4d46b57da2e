package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import dev.shapeline.input.Upload;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.kafka.TlsStores;
import dev.shapeline.line.plant.link.Brief;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.support.PlainJson;
import dev.shapeline.support.Records;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the MQTT broker is, how to log in, and the line's topics on it. */
final class MqttBroker {
    private static final int PLAIN_PORT = 1883;
    private static final int TLS_PORT = 8883;

    /** A broker notices within one and a half times this that the service is gone, and publishes its will. */
    static final int KEEP_ALIVE_SECONDS = 4;

    private static final int CONNECT_SECONDS = 3;

    /** Above the largest record, so that one that is somewhat too large gets an answer that says so. */
    static final int LARGEST_PACKET = 2 * Upload.LARGEST_RECORD;

    private static final Set<String> BARE_FIELDS =
            Set.of("id", "trigger", "camera", "part", "parts", "verdict", "bin", "late", "cause", "expiresAt");
    private static final int LONGEST_BARE_TEXT = 64;

    private final Settings settings;
    private final URI url;
    private final String prefix;
    private final @Nullable MqttClientSslConfig tls;

    /** Throws with a message for the user when the settings contradict each other, or a store cannot be opened. */
    MqttBroker(Settings settings) {
        this.settings = settings;
        url = URI.create(settings.text(Setting.MQTT_URL));
        prefix = settings.text(settings.has(Setting.MQTT_PREFIX) ? Setting.MQTT_PREFIX : Setting.TOPIC_PREFIX);
        Optional<TlsStores> stores = TlsStores.under(settings, Settings.MQTT_TLS);
        boolean secure = Set.of("ssl", "mqtts").contains(url.getScheme());
        if (stores.isPresent() && !secure) {
            throw new IllegalArgumentException(Settings.MQTT_TLS + "* is set, so mqtt.url must start with ssl://");
        }
        tls = secure
                ? stores.map(MqttBroker::tls)
                        .orElse(MqttClientSslConfig.builder().build())
                : null;
    }

    private static MqttClientSslConfig tls(TlsStores stores) {
        try {
            return MqttClientSslConfig.builder()
                    .trustManagerFactory(stores.trustManagers())
                    .keyManagerFactory(stores.keyManagers())
                    .build();
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("cannot use " + Settings.MQTT_TLS + "*: " + e.getMessage(), e);
        }
    }

    String topic(String name) {
        return prefix + "/" + name;
    }

    /**
     * A client for one connection. It does not reconnect by itself, since it would then publish what it has held
     * meanwhile as if that were fresh.
     */
    MqttClientBuilder client(Consumer<Throwable> whenLost) {
        return MqttClient.builder()
                .identifier(
                        settings.has(Setting.MQTT_CLIENT_ID)
                                ? settings.text(Setting.MQTT_CLIENT_ID)
                                : "shapeline-" + prefix)
                .transportConfig()
                .serverHost(url.getHost())
                .serverPort(url.getPort() >= 0 ? url.getPort() : tls == null ? PLAIN_PORT : TLS_PORT)
                .sslConfig(tls)
                .socketConnectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .mqttConnectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .applyTransportConfig()
                .addDisconnectedListener(context -> whenLost.accept(context.getCause()));
    }

    /** What a connection first asks for. */
    Wire.Terms bestTerms() {
        return new Wire.Terms(
                !settings.text(Setting.MQTT_VERSION).equals("3.1.1"), settings.isOn(Setting.MQTT_RETAIN), true);
    }

    boolean maySpeak311() {
        return !settings.text(Setting.MQTT_VERSION).equals("5");
    }

    /** The user's name and password. */
    Optional<Map.Entry<String, byte[]>> login() {
        return settings.has(Setting.MQTT_USERNAME) || settings.has(Setting.MQTT_PASSWORD)
                ? Optional.of(Map.entry(
                        settings.text(Setting.MQTT_USERNAME),
                        settings.text(Setting.MQTT_PASSWORD).getBytes(UTF_8)))
                : Optional.empty();
    }

    Message status(boolean online) {
        return new Message(topic("status"), online ? "online" : "offline", false, true, 0);
    }

    /** One with a bin expires with its deadline, so that the broker does not keep it for a gate that is away. */
    Message decision(Decision decision, long now) {
        long expiry = decision.bin() == 0 ? 0 : (decision.expiresAt() - now) / 1_000 + 1;
        return new Message(topic("decisions"), PlainJson.text(decision), true, false, expiry);
    }

    /** The same with only what a gate needs, for a broker that may find the whole too large. */
    Message bareDecision(Decision decision, long now) {
        Map<String, @Nullable Object> fields = Records.components(Brief.of(decision, LONGEST_BARE_TEXT));
        fields.keySet().retainAll(BARE_FIELDS);
        Message whole = decision(decision, now);
        return new Message(whole.topic(), PlainJson.text(fields), true, false, whole.expirySeconds());
    }

    Message alert(Alert alert) {
        return new Message(topic("alerts"), PlainJson.text(alert.flat()), true, false, 0);
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
