package dev.shapeline.line.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.embedded.Embedded;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.Watch;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.ReplayCounts;
import dev.shapeline.study.replay.TopicArchive;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The permissions that the manual lists are enough, on a broker that denies everything else. */
@Slow
class AclIT {
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"test\"%s;";

    @TempDir
    Path folder;

    private static Settings as(String user, Embedded servers) {
        return Settings.defaults()
                .with(Setting.BOOTSTRAP_SERVERS, servers.bootstrapServers(), "test")
                .with(Setting.SCHEMA_REGISTRY_URL, servers.registryUrl(), "test")
                .with(Setting.WARMUP_MS, 0, "test")
                .with(
                        Map.of(
                                "kafka.security.protocol",
                                "SASL_PLAINTEXT",
                                "kafka.sasl.mechanism",
                                "PLAIN",
                                "kafka.sasl.jaas.config",
                                LOGIN.formatted(user, "")),
                        "test");
    }

    private static Stream<AclBinding> allow(String user, ResourceType type, String prefix, AclOperation... operations) {
        return Stream.of(operations)
                .map(operation -> new AclBinding(
                        new ResourcePattern(type, prefix, PatternType.PREFIXED),
                        new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW)));
    }

    @Test
    void theListedRightsAreEnough() {
        Map<String, String> broker = Map.of(
                "listener.security.protocol.map", "PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name", "PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.plaintext.plain.sasl.jaas.config",
                        LOGIN.formatted("admin", " user_admin=\"test\" user_service=\"test\" user_operator=\"test\""),
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users", "User:admin;User:ANONYMOUS");
        List<AclBinding> rights = Stream.of(
                        allow(
                                "service",
                                ResourceType.TOPIC,
                                "shapeline-",
                                AclOperation.READ,
                                AclOperation.DESCRIBE_CONFIGS,
                                AclOperation.CREATE),
                        allow("service", ResourceType.TOPIC, "shapeline-matches", AclOperation.WRITE),
                        allow("service", ResourceType.TOPIC, "shapeline-dead-letters", AclOperation.WRITE),
                        allow("service", ResourceType.TOPIC, "shapeline-parts", AclOperation.WRITE),
                        allow(
                                "service",
                                ResourceType.TOPIC,
                                "shapeline-views-repartition",
                                AclOperation.WRITE,
                                AclOperation.DELETE),
                        allow("service", ResourceType.TOPIC, "shapeline-open-parts-changelog", AclOperation.WRITE),
                        allow("service", ResourceType.GROUP, "shapeline", AclOperation.READ),
                        allow("service", ResourceType.TRANSACTIONAL_ID, "shapeline-", AclOperation.WRITE),
                        allow("operator", ResourceType.TOPIC, "shapeline-", AclOperation.READ),
                        allow(
                                "operator",
                                ResourceType.TOPIC,
                                "shapeline-gallery",
                                AclOperation.WRITE,
                                AclOperation.DESCRIBE_CONFIGS),
                        allow("operator", ResourceType.TOPIC, "shapeline-contours", AclOperation.WRITE))
                .flatMap(some -> some)
                .toList();
        try (Embedded servers = new Embedded(folder, "127.0.0.1", 0, 0, broker);
                Cluster admin = new Cluster(as("admin", servers))) {
            Cluster.get(admin.admin().createAcls(rights).all(), "allow");
            TestLine.eventually(() -> admin.admin()
                            .describeAcls(AclBindingFilter.ANY)
                            .values()
                            .get()
                            .size()
                    == rights.size());
            try (TestLine service = new TestLine(as("service", servers).with(Setting.EXACTLY_ONCE, true, "test"));
                    Cluster operator = new Cluster(as("operator", servers))) {
                service.serve();
                // It may not ask the group how the line matches, and may teach all the same.
                GalleryClient.of(operator)
                        .change(
                                new Lesson("test", List.of(Samples.ELL), Stated.NOTHING),
                                LineMatching.of(operator),
                                true,
                                null,
                                note -> note);
                TestLine.send(operator, List.of(Samples.seen(Samples.ELL, "q")));

                assertThat(service.awaitAnswers(1).get(0).answer().label()).isEqualTo("ell");
                ReplayCounts counts = new ReplayCounts();
                assertThat(new TopicArchive(operator, Range.ALL)
                                .history(counts)
                                .latest()
                                .entries())
                        .hasSize(1);

                // With the rights of the first release the watch has a trouble, and starts once it has its own.
                try (Watch watch = new Watch(new SimpleMeterRegistry())) {
                    watch.start(service.cluster());
                    TestLine.eventually(() -> watch.troubles().containsKey("watch"));

                    Stream<AclBinding> more = Stream.concat(
                            allow(
                                    "service",
                                    ResourceType.TOPIC,
                                    "shapeline-watch-",
                                    AclOperation.WRITE,
                                    AclOperation.DELETE),
                            admin.topics().ofWatch().stream()
                                    .flatMap(topic -> allow("service", ResourceType.TOPIC, topic, AclOperation.WRITE)));
                    Cluster.get(admin.admin().createAcls(more.toList()).all(), "allow");
                    TestLine.eventually(() -> watch.view().totals().isPresent()
                            && watch.troubles().isEmpty());
                }
            }
        }
    }
}
