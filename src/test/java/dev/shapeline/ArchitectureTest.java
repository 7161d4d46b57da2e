package dev.shapeline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.shapeline.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test"))
            .importPackages("dev.shapeline");

    /** Every package that has classes, from the bottom up: each may use only those on the lines above its own. */
    private static final List<String> LAYERS = """
            support core.geometry core.control
            core.shape
            core.feature
            core.gauge
            core.descriptor core.camera
            core.descriptor.learn core.gallery
            core.inspect
            core.match.answer
            core.match.profile
            core.match.fit
            core.match.heap
            core.match.rigid core.match.elastic core.match.spectral
            core.match
            core.part
            core.part.follow
            core.part.gather
            core.teach
            input.source render.svg render.json
            input.drawing input.photo input.table render.text render.html
            input.dxf input.svg input.json input.video
            input
            input.calibrate
            line.settings line.registry line.web
            line.event line.kafka.embedded
            line.kafka
            line.parts
            line.client line.sorting
            line.service line.watch.store line.plant.link
            line.plant.plc
            line.watch.chart line.watch.unknown line.plant.http line.plant.mqtt line.plant.modbus line.plant.opcua line.plant.folder
            line.watch line.plant
            line.web.page.change
            line.web.page
            study.simulate study.explain study.replay
            study.evaluate study.report
            cli api
            """.lines().toList();

    private static int layer(JavaClass type) {
        String name = type.getPackageName().substring(ROOT.length());
        return IntStream.range(0, LAYERS.size())
                .filter(i -> List.of(LAYERS.get(i).split(" ")).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " has no layer"));
    }

    @Test
    void everyPackageUsesOnlyThoseBelowIt() {
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                        .filter(use -> !use.getTargetClass()
                                .getPackageName()
                                .equals(use.getOriginClass().getPackageName()))
                        .filter(use -> layer(use.getTargetClass()) >= layer(use.getOriginClass()))
                        .map(use -> use.getOriginClass().getName() + " uses "
                                + use.getTargetClass().getName())
                        .distinct())
                .isEmpty();
    }

    @Test
    void theLayersKeepTheOrderOfTheTopLevel() {
        List<List<String>> order = List.of(
                List.of("support", "core"),
                List.of("input", "render"),
                List.of("line"),
                List.of("study"),
                List.of("cli", "api"));

        assertThat(LAYERS.stream()
                        .flatMap(line -> Stream.of(line.split(" ")))
                        .map(name -> IntStream.range(0, order.size())
                                .filter(i -> order.get(i).contains(name.replaceFirst("\\..*", "")))
                                .findFirst()
                                .orElseThrow()))
                .isSorted();
    }

    @Test
    void librariesStayWhereTheyBelong() {
        confine(
                List.of("..line..", "..study.replay..", "..cli..", "dev.shapeline.api"),
                "org.apache.kafka..",
                "kafka..",
                "org.apache.avro..");
        confine(List.of("..line..", "..cli.."), "io.javalin..", "java.net.http..");
        confine(List.of("..cli.."), "picocli..");
        confine(
                List.of("..line.kafka.embedded.."),
                "org.apache.kafka..internals..",
                "org.apache.kafka.common.utils..",
                "org.apache.kafka.common.cache..");
    }

    @Test
    void everyPackageSaysItsJob() throws IOException {
        try (Stream<Path> paths = Files.walk(Path.of("src/main/java/dev/shapeline"))) {
            assertThat(paths.filter(Files::isDirectory))
                    .allSatisfy(folder ->
                            assertThat(folder.resolve("package-info.java")).exists());
        }
    }

    private static void confine(List<String> users, String... libraries) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(libraries)
                .check(PRODUCT);
    }
}
