package dev.shapeline.cli;

import dev.shapeline.formats.ShapeFiles;
import dev.shapeline.gallery.Specimen;
import dev.shapeline.geometry.Shape;
import dev.shapeline.match.Matcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/** The flags of every command that reads shapes, and the reading itself. */
@Command
final class InputOptions {
    /** Streams the shapes of files and folders. */
    void queries(List<Path> paths, Consumer<Shape> sink) {
        paths.forEach(path -> ShapeFiles.read(path, sink));
    }

    /** The shapes to teach: each is usable and has a label and an id of its own. */
    List<Shape> teachable(List<Path> paths) {
        List<Shape> shapes = new ArrayList<>();
        queries(paths, shapes::add);
        return shapes;
    }

    /** The shapes to teach, as gallery entries. */
    List<Specimen> entries(List<Path> paths, Matcher matcher) {
        return teachable(paths).parallelStream().map(matcher::teach).toList();
    }
}
