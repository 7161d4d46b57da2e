package dev.shapeline.input;

import dev.shapeline.input.source.InputFile;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds of file, told apart by their extensions. */
enum Format {
    RECORDS("jsonl ndjson"),
    JSON("json geojson"),
    PHOTO("png jpg jpeg jpe jfif webp bmp tif tiff gif pgm pbm ppm pnm"),
    DXF("dxf"),
    SVG("svg svgz"),
    WKT("wkt"),
    TABLE("csv tsv txt dat xy");

    private final String extensions;

    Format(String extensions) {
        this.extensions = extensions;
    }

    /** Null for an unknown extension. A pipe, which has none, carries records. */
    static @Nullable Format of(InputFile source) {
        for (Format format : values()) {
            if (format.extensions().contains(source.extension())) {
                return format;
            }
        }
        boolean pipe =
                source.isStandardInput() || source.path().startsWith("/dev") || !Files.isRegularFile(source.path());
        return pipe && !source.listed() ? RECORDS : null;
    }

    List<String> extensions() {
        return List.of(extensions.split(" ", -1));
    }

    static String allExtensions() {
        return Arrays.stream(values()).map(format -> format.extensions).collect(Collectors.joining(" "));
    }
}
