package dev.shapeline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.shapeline");

    /** The core, from the bottom up: a package may use only those before it. */
    private static final List<String> CORE = List.of(
            "geometry",
            "answer",
            "descriptor",
            "gallery",
            "rigid",
            "spectral",
            "elastic",
            "match",
            "learn",
            "evaluate");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.shapeline.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void coreKnowsNoKafkaAvroOrHttp() {
        noClasses()
                .that()
                .resideInAnyPackage(patterns(CORE))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.kafka..", "kafka..", "org.apache.avro..", "io.javalin..", "java.net.http..")
                .check(PRODUCT);
    }

    @Test
    void corePackagesUseOnlyThoseBelowThem() {
        for (int layer = 0; layer < CORE.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(patterns(CORE.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(patterns(CORE.subList(layer + 1, CORE.size())))
                    .orShould()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            patterns(List.of("wire", "cluster", "stream", "web", "embedded", "replay", "cli")))
                    .allowEmptyShould(true)
                    .check(PRODUCT);
        }
    }

    private static String[] patterns(List<String> packages) {
        return packages.stream().map(name -> "dev.shapeline." + name + "..").toArray(String[]::new);
    }
}
