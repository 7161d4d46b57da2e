package dev.shapeline.line.kafka;

import dev.shapeline.line.settings.Settings;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Trust and key stores that are set under Kafka's ssl.* names, for a client that is not Kafka's. */
public final class TlsStores {
    private final Map<String, Object> config;
    private final SSLContext context;
    private final @Nullable KeyStore trusted;
    private final @Nullable KeyStore own;

    private TlsStores(Map<String, Object> given) {
        config = new ConfigDef().withClientSslSupport().parse(given);
        try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
            factory.configure(config);
            context = factory.sslContext();
            trusted = factory.truststore();
            own = factory.keystore();
        }
    }

    /** Opens the stores of the settings with a prefix, if there are any. Throws {@link ClusterException} if it cannot. */
    public static Optional<TlsStores> under(Settings settings, String prefix) {
        Map<String, Object> given = new HashMap<>();
        settings.under(prefix).forEach((name, value) -> given.put("ssl." + name, value));
        try {
            return given.isEmpty() ? Optional.empty() : Optional.of(new TlsStores(given));
        } catch (KafkaException e) {
            throw new ClusterException("cannot use " + prefix + "*", e);
        }
    }

    SSLContext context() {
        return context;
    }

    /** Of the JDK's own certificates, when no trust store is set. */
    public TrustManagerFactory trustManagers() throws GeneralSecurityException {
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(trusted);
        return managers;
    }

    /** Null when no key store is set. */
    public @Nullable KeyManagerFactory keyManagers() throws GeneralSecurityException {
        if (own == null) {
            return null;
        }
        Object given = config.get("ssl.key.password");
        Password password = (Password) (given == null ? config.get("ssl.keystore.password") : given);
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(own, password == null ? null : password.value().toCharArray());
        return managers;
    }
}
