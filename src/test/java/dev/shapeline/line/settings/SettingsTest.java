package dev.shapeline.line.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void eachLayerWinsOverTheOneBefore() throws IOException {
        Path file = Files.writeString(
                folder.resolve("line.properties"),
                "\uFEFFtopic.prefix=file \r\nhttp.port=1\r\ntopic.partitions = 7\r\nkafka.client.id=Süd\r\n");
        Settings settings = Settings.defaults()
                .withFile(file)
                .withEnvironment(Map.of(
                        "SHAPELINE_HTTP_PORT", "2",
                        "SHAPELINE_TOPIC_PARTITIONS", "8",
                        "SHAPELINE_KAFKA_SECURITY_PROTOCOL", "SSL",
                        "SHAPELINE_SERVICE_HOST", "set by Kubernetes"))
                .with(Setting.HTTP_PORT, 3, "flag");
        assertThat(settings.text(Setting.HTTP_HOST)).isEqualTo("127.0.0.1");
        assertThat(settings.text(Setting.TOPIC_PREFIX)).isEqualTo("file");
        assertThat(settings.number(Setting.TOPIC_PARTITIONS)).isEqualTo(8);
        assertThat(settings.number(Setting.HTTP_PORT)).isEqualTo(3);
        assertThat(settings.under(Settings.KAFKA)).isEqualTo(Map.of("client.id", "Süd", "security.protocol", "SSL"));
    }

    @ParameterizedTest
    @CsvSource({
        "sasl.jaas.config, hunter2, there is no setting",
        "http.port, 65536, from 0 to 65535",
        "topic.partitions, four, whole number",
        "exactly.once, yes, true or false",
        "topic.prefix, line 3, letters",
        "schema.registry.url, registry:8081, http://",
        "schema.registry.url, http://me:hunter2@registry, basic.auth.user.info",
        "basic.auth.user.info, hunter2, USER:PASSWORD"
    })
    void aWrongSettingIsNamedWithoutItsValue(String name, String value, String advice) {
        assertThatThrownBy(() -> Settings.defaults().with(Map.of(name, value), "line.properties"))
                .hasMessageContainingAll("line.properties", name, advice)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "basic.auth.user.info",
                "bearer.auth.token",
                "kafka.sasl.jaas.config",
                "kafka.producer.ssl.key.password",
                "kafka.ssl.keystore.key",
                "kafka.sasl.oauthbearer.client.credentials.client.secret",
                "schema.registry.ssl.truststore.password"
            })
    void secretsAreMasked(String name) {
        assertThat(Settings.defaults().with(Map.of(name, "me:hunter2"), "flag").shown())
                .contains(new Settings.Shown(name, "********", "flag"));
    }
}
