package dev.shapeline.bench;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The median time to decode a photo, and to trace it. {@code opencv_trace.py} writes such a photo, and is the baseline. */
public final class PhotoStudy {
    private static final int RUNS = 600;

    private PhotoStudy() {}

    public static void main(String[] arguments) {
        InputFile file = new InputFile(Path.of(arguments[0]), false, null);
        Photo photo = Photo.read(file, PhotoSettings.AUTOMATIC, System.err::println);
        trace("by default", file, photo, PhotoSettings.AUTOMATIC);
        trace("--threshold 128", file, photo, new PhotoSettings(128.0, null, false, false, null, null, null, null));
        print(
                "decoding",
                () -> Photo.read(file, PhotoSettings.AUTOMATIC, System.err::println)
                        .frame()
                        .toString());
    }

    private static void trace(String name, InputFile file, Photo photo, PhotoSettings settings) {
        PhotoReader reader =
                new PhotoReader(new ReadOptions(null, List.of(), settings, null, false, System.err::println));
        print(name, () -> {
            List<Shape> parts = reader.read(file, photo);
            return parts.size() + " parts, "
                    + parts.stream().mapToInt(part -> part.holes().size()).sum() + " holes";
        });
    }

    private static void print(String name, Supplier<String> work) {
        double[] millis = new double[RUNS];
        String result = "";
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            result = work.get();
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        System.out.printf(Locale.ROOT, "%-16s %6.2f ms  %s%n", name, millis[RUNS / 2], result);
    }
}
