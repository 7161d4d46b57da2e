package dev.shapeline.line.plant.opcua;

import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.web.Ports;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.milo.opcua.sdk.server.OpcUaServer;
import org.eclipse.milo.opcua.sdk.server.OpcUaServerConfig;
import org.eclipse.milo.opcua.sdk.server.OpcUaServerConfigBuilder;
import org.eclipse.milo.opcua.sdk.server.OpcUaServerConfigLimits;
import org.eclipse.milo.opcua.sdk.server.identity.AnonymousIdentityValidator;
import org.eclipse.milo.opcua.stack.core.security.DefaultCertificateManager;
import org.eclipse.milo.opcua.stack.core.security.MemoryCertificateQuarantine;
import org.eclipse.milo.opcua.stack.core.types.builtin.LocalizedText;
import org.eclipse.milo.opcua.stack.core.types.builtin.unsigned.UInteger;
import org.eclipse.milo.opcua.stack.transport.server.tcp.OpcTcpServerTransport;
import org.eclipse.milo.opcua.stack.transport.server.tcp.OpcTcpServerTransportConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Milo's server, as the settings have it. */
final class UaServer implements AutoCloseable {
    private final EventLoopGroup network = new NioEventLoopGroup(1, new DefaultThreadFactory("opcua", true));
    private final String address;
    private final OpcUaServer server;
    private @Nullable Certificates certificates;

    /** Does not listen yet. Throws with a message for the user when it could not. */
    UaServer(Settings settings, Connections connections) {
        Endpoints endpoints = new Endpoints(settings);
        String host = settings.text(Setting.OPCUA_HOST);
        int port = Ports.requireFree("OPC UA", host, settings.number(Setting.OPCUA_PORT));
        address = Ports.address(host, port);
        String uri = LineNamespace.URI + ":line:" + settings.text(Setting.TOPIC_PREFIX);
        OpcUaServerConfigBuilder config = OpcUaServerConfig.builder()
                .setApplicationName(LocalizedText.english("Shapeline"))
                .setProductUri(LineNamespace.URI)
                .setApplicationUri(uri)
                .setLimits(new Limits());
        if (endpoints.isSecured()) {
            Path folder = Path.of(settings.text(Setting.OPCUA_FOLDER)).toAbsolutePath();
            try {
                certificates = new Certificates(folder, uri, endpoints.names());
                config.setEndpoints(endpoints.secured(port, certificates.own()));
            } catch (Exception e) {
                throw new IllegalStateException("cannot use the certificates in opcua.folder, " + folder + ": " + e, e);
            }
            config.setApplicationUri(certificates.applicationUri().orElse(uri))
                    .setCertificateManager(certificates.manager())
                    .setIdentityValidator(endpoints.login());
        } else {
            config.setEndpoints(endpoints.open(port))
                    .setCertificateManager(new DefaultCertificateManager(new MemoryCertificateQuarantine()))
                    .setIdentityValidator(AnonymousIdentityValidator.INSTANCE);
        }
        OpcTcpServerTransport transport = new OpcTcpServerTransport(OpcTcpServerTransportConfig.newBuilder()
                .setEventLoop(network)
                .setBootstrapCustomizer(bootstrap -> bootstrap.childOption(ChannelOption.SO_KEEPALIVE, true))
                .setChannelPipelineCustomizer(pipeline -> connections.add(pipeline.channel()))
                .build());
        server = new OpcUaServer(config.build(), profile -> transport);
    }

    OpcUaServer milo() {
        return server;
    }

    void listen() {
        try {
            server.startup().join();
        } catch (CompletionException e) {
            throw new IllegalStateException("cannot listen on " + address + " for OPC UA", e);
        }
        LoggerFactory.getLogger(UaServer.class)
                .info(
                        "OPC UA is at opc.tcp://{}{}",
                        address,
                        certificates == null ? "" : ", encrypted and with a login");
    }

    @Override
    public void close() {
        server.shutdown().join();
        network.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        try {
            if (certificates != null) {
                certificates.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Quick enough for a gate, and small enough that clients which come and go cannot fill the heap. */
    private static final class Limits implements OpcUaServerConfigLimits {
        private static final double LONGEST_ABSENCE_MS = 120_000;

        @Override
        public Double getMinPublishingInterval() {
            return (double) Sampler.TICK_MS;
        }

        @Override
        public Double getMaxSessionTimeout() {
            return LONGEST_ABSENCE_MS;
        }

        @Override
        public Double getMaxSubscriptionLifetime() {
            return LONGEST_ABSENCE_MS;
        }

        @Override
        public UInteger getMaxSubscriptions() {
            return UInteger.valueOf(100);
        }

        @Override
        public UInteger getMaxMonitoredItems() {
            return UInteger.valueOf(5_000);
        }
    }
}
