package dev.shapeline.line.plant.opcua;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Ports;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.milo.opcua.sdk.server.EndpointConfig;
import org.eclipse.milo.opcua.sdk.server.OpcUaServerConfig;
import org.eclipse.milo.opcua.sdk.server.identity.IdentityValidator;
import org.eclipse.milo.opcua.sdk.server.identity.UsernameIdentityValidator;
import org.eclipse.milo.opcua.stack.core.security.SecurityPolicy;
import org.eclipse.milo.opcua.stack.core.types.enumerated.MessageSecurityMode;
import org.eclipse.milo.opcua.stack.core.types.enumerated.UserTokenType;
import org.eclipse.milo.opcua.stack.core.types.structured.UserTokenPolicy;

/** Where the server listens, and on what terms: open on loopback with no login set, and otherwise only secured. */
final class Endpoints {
    /** For Aes256_Sha256_RsaPss, Milo needs a cipher that the JDK lacks. */
    private static final List<SecurityPolicy> POLICIES =
            List.of(SecurityPolicy.Basic256Sha256, SecurityPolicy.Aes128_Sha256_RsaOaep);

    private final Settings settings;
    private final String host;

    /** Throws with a message for the user when the settings would leave the server open to the network. */
    Endpoints(Settings settings) {
        this.settings = settings;
        host = settings.text(Setting.OPCUA_HOST);
        if (settings.has(Setting.OPCUA_USERNAME) != settings.has(Setting.OPCUA_PASSWORD)) {
            throw new IllegalArgumentException("set both opcua.username and opcua.password, or neither");
        }
        if (!isSecured() && !Ports.isLoopback(host)) {
            throw new IllegalArgumentException(
                    "opcua.host=" + host
                            + " can be reached from other machines, so OPC UA needs a login: set opcua.username and opcua.password");
        }
    }

    boolean isSecured() {
        return settings.has(Setting.OPCUA_USERNAME);
    }

    /** The names and addresses by which clients reach the server. */
    List<String> names() throws IOException {
        Stream<String> own = InetAddress.getByName(host).isAnyLocalAddress()
                ? NetworkInterface.networkInterfaces()
                        .flatMap(NetworkInterface::inetAddresses)
                        .filter(Inet4Address.class::isInstance)
                        .map(InetAddress::getHostAddress)
                : Stream.of(host);
        return Stream.concat(Stream.of(settings.text(Setting.OPCUA_NAMES).split("\\s*,\\s*", -1)), own)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    Set<EndpointConfig> open(int port) {
        return Set.of(at(host, port)
                .setSecurityPolicy(SecurityPolicy.None)
                .setSecurityMode(MessageSecurityMode.None)
                .addTokenPolicy(OpcUaServerConfig.USER_TOKEN_POLICY_ANONYMOUS)
                .build());
    }

    Set<EndpointConfig> secured(int port, X509Certificate certificate) throws IOException {
        Set<EndpointConfig> endpoints = new LinkedHashSet<>();
        for (String name : names()) {
            for (SecurityPolicy policy : POLICIES) {
                endpoints.add(at(name, port)
                        .setCertificate(certificate)
                        .setSecurityPolicy(policy)
                        .setSecurityMode(MessageSecurityMode.SignAndEncrypt)
                        .addTokenPolicy(
                                new UserTokenPolicy("username", UserTokenType.UserName, null, null, policy.getUri()))
                        .build());
            }
        }
        return endpoints;
    }

    private EndpointConfig.Builder at(String name, int port) {
        return EndpointConfig.newBuilder()
                .setBindAddress(host)
                .setBindPort(port)
                .setHostname(name.contains(":") ? "[" + name + "]" : name);
    }

    IdentityValidator login() {
        return new UsernameIdentityValidator(
                given -> settings.text(Setting.OPCUA_USERNAME).equals(given.getUsername())
                        && MessageDigest.isEqual(
                                given.getPassword().getBytes(UTF_8),
                                settings.text(Setting.OPCUA_PASSWORD).getBytes(UTF_8)));
    }
}
