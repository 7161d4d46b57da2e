package dev.shapeline.line.plant.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClientSslConfig;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.Mqtt5Client;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuth;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5ConnectBuilder;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishBuilder;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5RetainHandling;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5Subscribe;
import dev.shapeline.input.Upload;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.kafka.TlsStores;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.support.PlainJson;
import java.net.URI;
import java.security.GeneralSecurityException;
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
    private static final int KEEP_ALIVE_SECONDS = 4;

    private static final int CONNECT_SECONDS = 3;

    /** Above the largest record, so that one that is somewhat too large gets an answer that says so. */
    private static final int LARGEST_PACKET = 2 * Upload.LARGEST_RECORD;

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
    Mqtt5AsyncClient client(Consumer<Throwable> whenLost) {
        return Mqtt5Client.builder()
                .identifier("shapeline-" + prefix)
                .transportConfig()
                .serverHost(url.getHost())
                .serverPort(url.getPort() >= 0 ? url.getPort() : tls == null ? PLAIN_PORT : TLS_PORT)
                .sslConfig(tls)
                .socketConnectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .mqttConnectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .applyTransportConfig()
                .addDisconnectedListener(context -> whenLost.accept(context.getCause()))
                .buildAsync();
    }

    /** With no session, so that the broker keeps no contours for later. */
    Mqtt5Connect login() {
        Mqtt5ConnectBuilder login = Mqtt5Connect.builder()
                .cleanStart(true)
                .keepAlive(KEEP_ALIVE_SECONDS)
                .willPublish(status(false))
                .restrictions()
                .maximumPacketSize(LARGEST_PACKET)
                .applyRestrictions();
        if (settings.has(Setting.MQTT_USERNAME) || settings.has(Setting.MQTT_PASSWORD)) {
            login = login.simpleAuth(Mqtt5SimpleAuth.builder()
                    .username(settings.text(Setting.MQTT_USERNAME))
                    .password(settings.text(Setting.MQTT_PASSWORD).getBytes(UTF_8))
                    .build());
        }
        return login.build();
    }

    /** A retained contour is of a part that has passed. */
    Mqtt5Subscribe contours() {
        return Mqtt5Subscribe.builder()
                .topicFilter(topic("contours"))
                .qos(MqttQos.AT_LEAST_ONCE)
                .retainHandling(Mqtt5RetainHandling.DO_NOT_SEND)
                .build();
    }

    Mqtt5Publish status(boolean online) {
        return Mqtt5Publish.builder()
                .topic(topic("status"))
                .qos(MqttQos.AT_LEAST_ONCE)
                .retain(true)
                .payload((online ? "online" : "offline").getBytes(UTF_8))
                .build();
    }

    /** One with a bin expires with its deadline, so that the broker does not keep it for a gate that is away. */
    Mqtt5Publish decision(Decision decision, long now) {
        Mqtt5PublishBuilder.Complete message = json("decisions", decision);
        return (decision.bin() == 0 ? message : message.messageExpiryInterval((decision.expiresAt() - now) / 1_000 + 1))
                .build();
    }

    Mqtt5Publish alert(Alert alert) {
        return json("alerts", alert.flat()).build();
    }

    private Mqtt5PublishBuilder.Complete json(String topic, Object fields) {
        return Mqtt5Publish.builder()
                .topic(topic(topic))
                .qos(MqttQos.AT_LEAST_ONCE)
                .contentType("application/json")
                .payload(PlainJson.text(fields).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
