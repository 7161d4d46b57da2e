package dev.shapeline.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a dependent gets: the offered types, their Javadoc, and the libraries behind them. */
class LibraryTest {
    private static final String API = "dev.shapeline.api";
    private static final Path SURFACE = Path.of("src/test/resources/api.txt");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test"))
            .importPackages("dev.shapeline");

    /** After adding to the API, run this with -Dapi.update. A line that goes or changes breaks callers. */
    @Test
    void theSurfaceIsTheOneOnRecord() throws IOException {
        if (Boolean.getBoolean("api.update")) {
            Files.write(SURFACE, surface());
        }
        assertThat(surface()).containsExactlyElementsOf(Files.readAllLines(SURFACE));
    }

    @Test
    void theSurfaceNamesNoInnerClass() {
        assertThat(surface()).isNotEmpty().noneMatch(line -> line.contains("dev.shapeline"));
    }

    @Test
    void everythingOfferedHasSoundJavadoc(@TempDir Path out) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xdoclint:all/protected",
                "-Werror",
                "-proc:none",
                "-d",
                out.toString(),
                "-cp",
                System.getProperty("java.class.path")));
        try (Stream<Path> sources = Files.list(Path.of("src/main/java/dev/shapeline/api"))) {
            sources.forEach(source -> arguments.add(source.toString()));
        }
        ByteArrayOutputStream said = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments.toArray(String[]::new));

        assertThat(status).as(said.toString(StandardCharsets.UTF_8)).isZero();
    }

    @Test
    void itNeedsNothingThatADependentLacks() {
        assertThat(reachedFrom(offered()))
                .contains("org.apache.kafka.streams.StreamsBuilder")
                .noneMatch(
                        name -> name.matches(
                                "(kafka|picocli|io.javalin|io.netty|io.prometheus|io.micrometer.prometheus\\w*|com.hivemq|com.digitalpetri|org.eclipse|org.HdrHistogram)\\..*"));
    }

    @Test
    void theMatcherNeedsNoKafka() {
        assertThat(reachedFrom(Stream.of(PRODUCT.get(ShapeMatcher.class), PRODUCT.get(Lesson.class))))
                .contains("dev.shapeline.core.match.Pipeline")
                .noneMatch(name -> name.startsWith("org.apache.kafka") || name.startsWith("org.apache.avro"));
    }

    /** One that only the command needs is marked optional in pom.xml. */
    @Test
    void theseLibrariesReachADependent() throws IOException {
        String pom = Files.readString(Path.of("pom.xml"));

        assertThat(Pattern.compile("<dependency>.*?<artifactId>(.*?)<.*?</dependency>", Pattern.DOTALL)
                        .matcher(pom)
                        .results()
                        .filter(one -> !one.group().matches("(?s).*(<optional>true|<scope>(test|import)).*"))
                        .map(one -> one.group(1)))
                .isNotEmpty()
                .allMatch(name -> name.matches(
                        "(jspecify|slf4j-api|kafka-streams|avro|micrometer-core|caffeine|progressbar|jts-core|batik-parser)"
                                + "|(jackson|ejml|boofcv|imageio|commons)-.*"));
    }

    @Test
    void theExampleAndTheReadmeAreOfThisRelease() throws IOException {
        String version = found("<artifactId>shapeline</artifactId>\\s*(<version>.*</version>)", "pom.xml");
        String example = Files.readString(Path.of("examples/java/src/main/java/com/example/packing/MatchPhoto.java"));

        assertThat(Files.readString(Path.of("examples/java/pom.xml"))).contains(version);
        assertThat(Files.readString(Path.of("docs/guide/java.md"))).contains(version);
        assertThat(example.lines().map(String::strip))
                .containsSequence(found("(?s)```java\n(.*?)\n```", "README.md")
                        .lines()
                        .map(String::strip)
                        .toList());
    }

    private static String found(String regex, String file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(Path.of(file)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static Stream<JavaClass> offered() {
        return PRODUCT.stream()
                .filter(type -> type.getPackageName().equals(API))
                .filter(type -> Modifier.isPublic(type.reflect().getModifiers()))
                .filter(type -> Modifier.isPublic(type.reflect().getNestHost().getModifiers()));
    }

    private static List<String> surface() {
        return offered()
                .map(JavaClass::reflect)
                .sorted(Comparator.comparing(Class::getName))
                .flatMap(type -> Stream.concat(
                        Stream.of(heading(type)), members(type).sorted().map(member -> "  " + member)))
                .map(line -> line.replace(API + ".", "").replaceAll("java\\.(lang|util)\\.(?=[A-Z])", ""))
                .toList();
    }

    private static String heading(Class<?> type) {
        // From one JDK to the next, toGenericString differs on sealed classes.
        return Modifier.toString(type.getModifiers()) + " " + type.getName() + " extends "
                + type.getGenericSuperclass().getTypeName() + " " + List.of(type.getGenericInterfaces());
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.concat(
                        Stream.of(type.getDeclaredFields()).map(Field::toGenericString),
                        Stream.<Executable>concat(
                                        Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                                .map(Executable::toGenericString))
                .filter(member -> member.matches("(public|protected) .*"));
    }

    private static Set<String> reachedFrom(Stream<JavaClass> roots) {
        Set<String> reached = new TreeSet<>();
        Deque<JavaClass> open = new ArrayDeque<>(roots.toList());
        while (!open.isEmpty()) {
            JavaClass type = open.pop();
            if (reached.add(type.getName()) && type.getName().startsWith("dev.shapeline")) {
                type.getDirectDependenciesFromSelf().stream()
                        .map(Dependency::getTargetClass)
                        .forEach(open::push);
            }
        }
        return reached;
    }
}
