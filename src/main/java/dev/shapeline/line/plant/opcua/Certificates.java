package dev.shapeline.line.plant.opcua;

import dev.shapeline.support.TerminalText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.milo.opcua.stack.core.NodeIds;
import org.eclipse.milo.opcua.stack.core.UaException;
import org.eclipse.milo.opcua.stack.core.security.CertificateManager;
import org.eclipse.milo.opcua.stack.core.security.CertificateValidator;
import org.eclipse.milo.opcua.stack.core.security.DefaultApplicationGroup;
import org.eclipse.milo.opcua.stack.core.security.DefaultCertificateManager;
import org.eclipse.milo.opcua.stack.core.security.DefaultServerCertificateValidator;
import org.eclipse.milo.opcua.stack.core.security.FileBasedCertificateQuarantine;
import org.eclipse.milo.opcua.stack.core.security.FileBasedTrustListManager;
import org.eclipse.milo.opcua.stack.core.security.KeyStoreCertificateStore;
import org.eclipse.milo.opcua.stack.core.security.RsaSha256CertificateFactory;
import org.eclipse.milo.opcua.stack.core.util.CertificateUtil;
import org.eclipse.milo.opcua.stack.core.util.SelfSignedCertificateBuilder;
import org.eclipse.milo.opcua.stack.core.util.validation.ValidationCheck;
import org.slf4j.LoggerFactory;

/**
 * The folder of the server's own certificate, and of those that it trusts. A client's certificate is trusted only once a
 * person has put it, or its issuer's, into trusted/certs.
 */
final class Certificates implements Closeable {
    /** A certificate that expires stops the line. */
    private static final Period VALIDITY = Period.ofYears(20);

    private static final Set<ValidationCheck> CHECKS =
            Set.of(ValidationCheck.VALIDITY, ValidationCheck.APPLICATION_URI, ValidationCheck.REVOCATION);

    private final Path folder;
    private final FileBasedTrustListManager trusted;
    private final CertificateManager manager;
    private final X509Certificate own;
    private volatile String lastRefused = "";

    /** Opens the folder, and at the first start makes a certificate for these names and addresses. */
    Certificates(Path folder, String applicationUri, List<String> hosts) throws Exception {
        this.folder = folder;
        Path secret = Files.createDirectories(folder.resolve("private"));
        if (secret.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rwx------"));
        }
        // The folder's rights guard the key. A password would have to be kept beside it.
        KeyStoreCertificateStore store =
                KeyStoreCertificateStore.createAndInitialize(new KeyStoreCertificateStore.Settings(
                        secret.resolve("server.p12"), () -> new char[0], alias -> new char[0], false));
        FileBasedCertificateQuarantine rejected = FileBasedCertificateQuarantine.create(folder.resolve("rejected"));
        trusted = FileBasedTrustListManager.createAndInitialize(folder);
        DefaultApplicationGroup group = DefaultApplicationGroup.createAndInitialize(
                trusted,
                store,
                new SelfSigned(applicationUri, hosts),
                logging(new DefaultServerCertificateValidator(trusted, CHECKS, rejected)));
        manager = new DefaultCertificateManager(rejected, group);
        own = group.getCertificateChain(NodeIds.RsaSha256ApplicationCertificateType)
                .orElseThrow()[0];
        Files.write(folder.resolve("server.der"), own.getEncoded());
    }

    private CertificateValidator logging(CertificateValidator validator) {
        return (chain, applicationUri, hosts) -> {
            try {
                validator.validateCertificateChain(chain, applicationUri, hosts);
            } catch (UaException e) {
                String subject = chain.get(0).getSubjectX500Principal().getName();
                if (!subject.equals(lastRefused)) {
                    LoggerFactory.getLogger(Certificates.class)
                            .warn(
                                    "OPC UA: the certificate of {} is refused: {}. If it is not trusted yet and is yours, move it from {} to {}",
                                    TerminalText.line(subject),
                                    e.getStatusCode(),
                                    folder.resolve("rejected"),
                                    folder.resolve("trusted/certs"));
                }
                lastRefused = subject;
                throw e;
            }
        };
    }

    CertificateManager manager() {
        return manager;
    }

    X509Certificate own() {
        return own;
    }

    /** The one in the certificate, which clients compare with the server's. */
    Optional<String> applicationUri() {
        return CertificateUtil.getSanUri(own);
    }

    @Override
    public void close() throws IOException {
        trusted.close();
    }

    private static final class SelfSigned extends RsaSha256CertificateFactory {
        private final String applicationUri;
        private final List<String> hosts;

        SelfSigned(String applicationUri, List<String> hosts) {
            this.applicationUri = applicationUri;
            this.hosts = hosts;
        }

        @Override
        protected X509Certificate[] createRsaSha256CertificateChain(KeyPair keys) throws Exception {
            SelfSignedCertificateBuilder certificate = new SelfSignedCertificateBuilder(keys)
                    .setCommonName("Shapeline")
                    .setOrganization("Shapeline")
                    .setApplicationUri(applicationUri)
                    .setValidityPeriod(VALIDITY);
            for (String host : hosts) {
                if (host.matches("[\\d.]+|.*:.*")) {
                    certificate.addIpAddress(host);
                } else {
                    certificate.addDnsName(host);
                }
            }
            return new X509Certificate[] {certificate.build()};
        }
    }
}
