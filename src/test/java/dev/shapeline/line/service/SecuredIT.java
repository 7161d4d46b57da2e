package dev.shapeline.line.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.RegistryProxy;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker that demands SASL over TLS, and a registry that demands a password over TLS. */
@Slow
class SecuredIT {
    private static final String PASSWORD = "only-for-this-test";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"line\" password=\"%s\"%s;";

    @TempDir
    Path folder;

    @Test
    void credentialsPassThroughAndAreNeverShown() throws IOException, InterruptedException, GeneralSecurityException {
        Path keys = selfSigned();
        Map<String, String> broker = Map.of(
                "listener.security.protocol.map",
                "PLAINTEXT:SASL_SSL,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name",
                "PLAINTEXT",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "sasl.mechanism.inter.broker.protocol",
                "PLAIN",
                "listener.name.plaintext.plain.sasl.jaas.config",
                LOGIN.formatted(PASSWORD, " user_line=\"" + PASSWORD + "\""),
                "ssl.keystore.location",
                keys.toString(),
                "ssl.keystore.password",
                PASSWORD,
                "ssl.truststore.location",
                keys.toString(),
                "ssl.truststore.password",
                PASSWORD);
        String basic = "Basic " + Base64.getEncoder().encodeToString(("line:" + PASSWORD).getBytes(UTF_8));
        try (Embedded servers = new Embedded(folder.resolve("data"), "127.0.0.1", 0, 0, broker);
                RegistryProxy registry = new RegistryProxy(servers.registryUrl(), basic, serverTls(keys))) {
            Settings settings = Settings.defaults()
                    .with(Setting.BOOTSTRAP_SERVERS, servers.bootstrapServers(), "test")
                    .with(Setting.SCHEMA_REGISTRY_URL, registry.url(), "test")
                    .with(Setting.WARMUP_MS, 0, "test")
                    .with(
                            Map.of(
                                    "kafka.security.protocol",
                                    "SASL_SSL",
                                    "kafka.sasl.mechanism",
                                    "PLAIN",
                                    "kafka.sasl.jaas.config",
                                    LOGIN.formatted(PASSWORD, ""),
                                    "kafka.ssl.truststore.location",
                                    keys.toString(),
                                    "kafka.ssl.truststore.password",
                                    PASSWORD,
                                    "basic.auth.user.info",
                                    "line:" + PASSWORD,
                                    "schema.registry.ssl.truststore.location",
                                    keys.toString(),
                                    "schema.registry.ssl.truststore.password",
                                    PASSWORD),
                            "test");
            try (TestLine line = new TestLine(settings)) {
                line.serve();
                line.teach(List.of(Samples.ELL));
                assertThat(line.ask(Samples.queries("q", 1)).get(0).answer().label())
                        .isEqualTo("ell");
            }
            assertThatThrownBy(() -> new Cluster(
                            settings.with(Map.of("kafka.sasl.jaas.config", LOGIN.formatted("mistyped", "")), "test")))
                    .hasMessageContaining("Authentication failed")
                    .hasMessageNotContaining("mistyped");
            assertThatThrownBy(() -> new Cluster(settings.with(
                            Map.of("kafka.sasl.jaas.config", "Module required password=two halves;"), "test")))
                    .hasMessageContaining("does not parse")
                    .hasMessageNotContaining("halves");
        }
    }

    private Path selfSigned() throws IOException, InterruptedException {
        Path keys = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        return keys;
    }

    private static SSLContext serverTls(Path keys) throws IOException, GeneralSecurityException {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        return tls;
    }
}
