package dev.shapeline.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.ReadOptions;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the images and the names of the classes that belong to YOLO labels. */
final class YoloFolders {
    /** From labels/train up to the data set's own folder. */
    private static final int FOLDERS_SEARCHED = 3;

    private static final List<String> NAME_FILES =
            List.of("data.yaml", "dataset.yaml", "data.yml", "classes.txt", "obj.names");

    /** The names by number, and the file that gives them. */
    private record Classes(InputFile source, Map<String, String> names) {}

    private final Map<Path, Optional<Classes>> byFolder = new HashMap<>();
    private final ReadOptions options;

    YoloFolders(ReadOptions options) {
        this.options = options;
    }

    /** The image of the same name beside the labels, or with images for the last labels in their path. */
    static @Nullable Path image(InputFile labels) {
        Path folder = folder(labels);
        return Stream.of(imageFolder(folder), folder)
                .distinct()
                .flatMap(place -> Format.PHOTO.extensions().stream()
                        .flatMap(type -> Stream.of(type, type.toUpperCase(Locale.ROOT)))
                        .map(type -> place.resolve(labels.stem() + "." + type)))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(null);
    }

    /** The files without those that only serve YOLO labels: their images, labelled or not, and their lists of classes. */
    static List<InputFile> withoutCompanions(List<InputFile> sources) {
        Set<Path> labelFolders = new HashSet<>();
        for (InputFile source : sources) {
            if (source.extension().equals("txt")
                    && !labelFolders.contains(folder(source))
                    && source.parse(file -> YoloReader.recognises(source, file))) {
                labelFolders.add(folder(source));
            }
        }
        if (labelFolders.isEmpty()) {
            return sources;
        }
        Set<Path> imageFolders =
                labelFolders.stream().map(YoloFolders::imageFolder).collect(Collectors.toSet());
        return sources.stream()
                .filter(source -> {
                    Path folder = folder(source);
                    if (Format.of(source) == Format.PHOTO) {
                        return labelFolders.contains(folder)
                                ? !Files.exists(folder.resolve(source.stem() + ".txt"))
                                : !imageFolders.contains(folder);
                    }
                    boolean empty = labelFolders.contains(folder)
                            && source.path().toFile().length() == 0;
                    return !empty
                            && !NAME_FILES.contains(String.valueOf(source.path().getFileName()));
                })
                .toList();
    }

    /** The number itself when no file names the classes. */
    String className(InputFile labels, long line, int number) {
        Classes classes = byFolder.computeIfAbsent(folder(labels), folder -> {
                    Optional<Classes> found = classes(folder);
                    // Folders that were annotated one by one each begin at class 0, and would be taught as one label.
                    if (found.isEmpty() && options.teaching()) {
                        options.warnings()
                                .accept(
                                        labels.name()
                                                + ": no data.yaml or classes.txt names the classes, so their numbers are the labels");
                    }
                    return found;
                })
                .orElse(null);
        String name =
                classes == null ? Integer.toString(number) : classes.names().get(Integer.toString(number));
        if (name == null || name.isBlank()) {
            throw labels.error(
                    line,
                    "the class " + number + " has no name in "
                            + requireNonNull(classes).source().name());
        }
        return InputFile.label(InputFile.checkedName(labels.place(line), name));
    }

    private static Optional<Classes> classes(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .limit(FOLDERS_SEARCHED)
                .flatMap(place -> NAME_FILES.stream().map(place::resolve))
                .filter(Files::isRegularFile)
                .map(path -> new InputFile(path, false, null))
                .map(source -> new Classes(source, source.parse(file -> names(source, file))))
                .filter(classes -> !classes.names().isEmpty())
                .findFirst();
    }

    /** One a line, or YAML's {@code names} as a list or by number. */
    private static Map<String, String> names(InputFile source, byte[] file) throws IOException {
        Map<String, String> names = new HashMap<>();
        Reader text = Lines.decode(new ByteArrayInputStream(file));
        if (source.extension().startsWith("y")) {
            JsonNode list = new YAMLMapper().readTree(text).path("names");
            list.forEachEntry((number, name) -> names.put(number, name.asText()));
            for (int i = 0; list.isArray() && i < list.size(); i++) {
                names.put(Integer.toString(i), list.path(i).asText());
            }
        } else {
            new BufferedReader(text)
                    .lines()
                    .forEachOrdered(name -> names.put(Integer.toString(names.size()), name.strip()));
        }
        return names;
    }

    private static Path imageFolder(Path labels) {
        for (Path place = labels; place != null; place = place.getParent()) {
            if (place.endsWith("labels")) {
                return place.resolveSibling("images").resolve(place.relativize(labels));
            }
        }
        return labels;
    }

    private static Path folder(InputFile source) {
        return requireNonNull(source.path().toAbsolutePath().normalize().getParent());
    }
}
