package dev.shapeline.line.kafka.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerSettingsTest {
    private static final Pattern VARIABLE = Pattern.compile("(SHAPELINE_\\w+)(?:=|: )(\\S+)");

    /** The service ignores a variable that names no setting, so a misspelt one would show only in a container. */
    @ParameterizedTest
    @ValueSource(strings = {"Dockerfile", "docker-compose.yml"})
    void everyVariableIsASettingWithAnAcceptableValue(String file) throws IOException {
        Map<String, String> environment = VARIABLE.matcher(Files.readString(Path.of(file)))
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));

        assertThat(Settings.defaults().withEnvironment(environment).shown())
                .filteredOn(setting -> setting.origin().equals("environment"))
                .isNotEmpty()
                .hasSize(environment.size());
    }
}
