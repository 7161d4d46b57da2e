package dev.shapeline.input;

import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.dxf.DxfReader;
import dev.shapeline.input.json.JsonReader;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.svg.SvgReader;
import dev.shapeline.input.table.TableReader;
import dev.shapeline.input.table.WktReader;
import java.io.IOException;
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

    /** Reads a whole file by itself, with no other beside it. */
    List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        return switch (this) {
            case JSON, RECORDS -> JsonReader.read(source, file, options);
            case DXF -> drawn(DxfReader.read(source, file, options));
            case SVG -> drawn(SvgReader.read(source, file, options));
            case WKT -> WktReader.read(source, file);
            case TABLE -> TableReader.read(source, file, options);
            case PHOTO -> new PhotoReader(options).read(source, file);
        };
    }

    /** The format tells what the outline cannot: a drawing's fine teeth can look like a staircase. */
    private static List<Shape> drawn(List<Shape> shapes) {
        return shapes.stream().map(shape -> shape.withGrid(PixelGrid.NONE)).toList();
    }

    List<String> extensions() {
        return List.of(extensions.split(" ", -1));
    }

    static String allExtensions() {
        return Arrays.stream(values()).map(format -> format.extensions).collect(Collectors.joining(" "));
    }
}
