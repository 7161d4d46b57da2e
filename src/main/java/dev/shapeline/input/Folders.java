package dev.shapeline.input;

import dev.shapeline.input.json.JsonReader;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.video.VideoSource;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the shape files in a folder with a sub-folder per label. */
final class Folders {
    /** What operating systems, editors and file servers leave behind. */
    private static final Pattern HIDDEN =
            Pattern.compile("(?i)\\..*|~\\$.*|.*~|__MACOSX|@eaDir|thumbs\\.db|desktop\\.ini");

    private static final Pattern PROSE = Pattern.compile("(?i)(readme|licen[cs]e|copying|notice)(\\..*)?|.*\\.md");

    private Folders() {}

    /** The files at any depth, in the order of their paths. Those of an unknown type draw one warning. */
    static List<InputFile> list(Path folder, ReadOptions options) throws IOException {
        List<InputFile> all = new ArrayList<>();
        List<InputFile> sources = new ArrayList<>();
        List<InputFile> unknown = new ArrayList<>();
        for (Path file : visibleFiles(folder, options).keySet()) {
            Path relative = folder.relativize(file);
            String label = relative.getNameCount() > 1
                    ? InputFile.label(relative.getName(0).toString())
                    : null;
            all.add(new InputFile(file, true, label));
        }
        for (InputFile source : YoloFolders.withoutCompanions(all)) {
            boolean known = Format.of(source) != null || (VideoSource.isOne(source) && !options.teaching());
            (known ? sources : unknown).add(source);
        }
        if (!unknown.isEmpty()) {
            String more = unknown.size() > 1 ? " and " + (unknown.size() - 1) + " more" : "";
            options.warnings().accept("skipped " + unknown.get(0).name() + more + ": unknown type of file");
        }
        return withoutAnnotatedPhotos(sources);
    }

    /** A photo that was outlined by hand is no silhouette: its LabelMe or COCO file stands for it. */
    private static List<InputFile> withoutAnnotatedPhotos(List<InputFile> sources) {
        if (sources.stream().noneMatch(source -> Format.of(source) == Format.PHOTO)) {
            return sources;
        }
        Set<String> annotated = new HashSet<>();
        for (InputFile source : sources) {
            if (Format.of(source) == Format.JSON) {
                annotated.addAll(source.parse(file -> JsonReader.annotatedImages(source, file)));
            }
        }
        return sources.stream()
                .filter(source -> !annotated.contains(
                        InputFile.composed(String.valueOf(source.path().getFileName()))))
                .toList();
    }

    /** Those at any depth that may hold shapes, in the order of their paths. */
    static SortedMap<Path, BasicFileAttributes> visibleFiles(Path folder, ReadOptions options) throws IOException {
        SortedMap<Path, BasicFileAttributes> files = new TreeMap<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                return !path.equals(folder) && isHidden(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
                if (!isHidden(path)
                        && !attributes.isOther()
                        && !PROSE.matcher(String.valueOf(path.getFileName())).matches()
                        && !(options.background() != null && Files.isSameFile(path, options.background()))) {
                    files.put(path, attributes);
                }
                return FileVisitResult.CONTINUE;
            }

            /** A file may be taken away between the listing and the look at it. */
            @Override
            public FileVisitResult visitFileFailed(Path path, IOException fault) throws IOException {
                return fault instanceof NoSuchFileException && !path.equals(folder)
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(path, fault);
            }
        });
        return files;
    }

    private static boolean isHidden(Path path) {
        return HIDDEN.matcher(String.valueOf(path.getFileName())).matches();
    }
}
