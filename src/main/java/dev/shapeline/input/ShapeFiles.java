package dev.shapeline.input;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.RecordParser;
import dev.shapeline.input.photo.PhotoReader;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.video.VideoReader;
import dev.shapeline.input.video.VideoSource;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads the shapes of files and folders, in order. Every failure is an {@link InputException}. */
public final class ShapeFiles {
    private static final int BUFFER = 1 << 16;

    /** Takes the input, on the thread that reads. */
    public interface Sink {
        void accept(Batch batch);

        /** The input is a pipe that has run dry: this is the moment to hand on what is pending. */
        default void idle() {}
    }

    private final List<InputFile> sources = new ArrayList<>();
    private final ReadOptions options;
    private final YoloReader yolo;
    private long bytesInAll;
    private long bytesRead;

    /** Finds the files, so that a wrong name fails before any work is done. The path {@code -} is standard input. */
    public ShapeFiles(List<Path> paths, ReadOptions options) {
        this.options = options;
        this.yolo = new YoloReader(options);
        if (options.background() != null && !Files.isRegularFile(options.background())) {
            throw new InputException(options.background() + ": no such file");
        }
        paths.forEach(path -> sources.addAll(find(new InputFile(path, false, null))));
        sources.forEach(source -> bytesInAll += source.path().toFile().length());
    }

    /** Hands over the shapes of a file or folder one by one, without holding them. */
    public static void read(Path file, Consumer<Shape> sink) {
        new ShapeFiles(List.of(file), ReadOptions.DEFAULT)
                .read(batch -> batch.shapes().forEach(sink));
    }

    public void read(Sink sink) {
        PhotoReader photos = null;
        for (InputFile source : sources) {
            if (VideoSource.isOne(source) || Format.of(source) == Format.RECORDS) {
                try {
                    stream(source, sink);
                } catch (IOException e) {
                    throw source.error(e);
                }
                continue;
            }
            Format format = Objects.requireNonNull(Format.of(source));
            bytesRead += source.path().toFile().length();
            if (format == Format.PHOTO) {
                photos = photos == null ? new PhotoReader(options) : photos;
                PhotoReader reader = photos;
                sink.accept(new Batch(source, source.name(), 0, () -> source.parse(file -> reader.read(source, file))));
            } else {
                whole(source, format)
                        .forEach(shape -> sink.accept(new Batch(
                                source,
                                source.name(),
                                16L * shape.outline().size(),
                                () -> List.of(ScanOrder.checked(source.name(), shape, options)))));
            }
        }
    }

    private void stream(InputFile source, Sink sink) throws IOException {
        boolean video = VideoSource.isOne(source);
        if (video && !new VideoSource(source).isPlain()) {
            video(source, sink).decode();
            return;
        }
        try (InputStream in = open(source, sink)) {
            if (video || (isPipe(source) && VideoReader.recognises(in))) {
                video(source, sink).read(in, isLive(source));
            } else {
                records(source, in, sink);
            }
        }
    }

    private VideoReader video(InputFile source, Sink sink) {
        VideoSource video = new VideoSource(source);
        return new VideoReader(video, options, new VideoReader.Sink() {
            @Override
            public void frame(Supplier<List<Shape>> contours, long bytes) {
                sink.accept(new Batch(source, video.name(), bytes, contours));
            }

            @Override
            public void idle() {
                sink.idle();
            }
        });
    }

    private static boolean isPipe(InputFile source) {
        return source.isStandardInput() || !Files.isRegularFile(source.path());
    }

    private boolean isLive(InputFile source) {
        return new VideoSource(source).isCamera() || (options.live() && isPipe(source));
    }

    /** Whether a source keeps a pace of its own. */
    public boolean hasLive() {
        return sources.stream().anyMatch(this::isLive);
    }

    /** Whether anything may have to be traced: a photo, a video, or a pipe, which can hold one. */
    public boolean mayHavePictures() {
        return sources.stream()
                .anyMatch(source -> PhotoFiles.isPhoto(source) || VideoSource.isOne(source) || isPipe(source));
    }

    private List<Shape> whole(InputFile source, Format format) {
        try {
            return source.parse(file -> format == Format.TABLE && YoloReader.recognises(source, file)
                    ? yolo.read(source, file)
                    : format.read(source, file, options));
        } catch (InputException e) {
            if (e.kind() != InputException.Kind.FOREIGN || !source.listed()) {
                throw e;
            }
            options.warnings().accept("skipped " + e.getMessage());
            return List.of();
        }
    }

    public List<InputFile> photos() {
        return sources.stream().filter(PhotoFiles::isPhoto).toList();
    }

    /** The share of the input that has been read, or 0 when its size is not known. */
    public double shareRead() {
        return bytesRead > bytesInAll || bytesInAll == 0 ? 0 : (double) bytesRead / bytesInAll;
    }

    private List<InputFile> find(InputFile named) {
        if (new VideoSource(named).isAddress()) {
            return List.of(named);
        }
        if (!named.isStandardInput() && !Files.exists(named.path())) {
            throw named.error("no such file or folder");
        }
        if (named.isStandardInput() || !Files.isDirectory(named.path())) {
            if (Format.of(named) == null && !VideoSource.isOne(named)) {
                throw named.error("unknown type of file; these are read: " + Format.allExtensions()
                        + ", and videos such as y4m and mp4");
            }
            return List.of(named);
        }
        try {
            List<InputFile> found = Folders.list(named.path(), options);
            if (found.isEmpty()) {
                throw named.error("the folder holds no shape files");
            }
            return found;
        } catch (IOException e) {
            throw named.error(e);
        }
    }

    private InputStream open(InputFile source, Sink sink) throws IOException {
        // Unlike the stream of Files, a FileInputStream can tell how much waits in a pipe.
        InputStream raw = source.isStandardInput()
                ? CloseShieldInputStream.wrap(System.in)
                : new FileInputStream(source.path().toFile());
        // A live pipe is read on another thread than the sink's.
        Thread reader = Thread.currentThread();
        Runnable idle = () -> {
            if (Thread.currentThread().equals(reader)) {
                sink.idle();
            }
        };
        InputStream in = new ReportingStream(raw, isPipe(source), idle, count -> bytesRead += count);
        try {
            return new BufferedInputStream(source.isCompressed() ? new GZIPInputStream(in, BUFFER) : in, BUFFER);
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    /** A line of a JSONL file. */
    static Batch line(InputFile source, long number, String line, ReadOptions options) {
        String place = source.place(number);
        return new Batch(
                source,
                place,
                line.length(),
                () -> List.of(ScanOrder.checked(place, RecordParser.parse(source, number, line), options)),
                line);
    }

    private void records(InputFile source, InputStream in, Sink sink) throws IOException {
        Lines lines = new Lines(source, in);
        try {
            for (String next = lines.next(); next != null; next = lines.next()) {
                if (!next.isBlank()) {
                    sink.accept(line(source, lines.number(), next, options));
                }
            }
        } catch (EOFException e) {
            throw source.error(lines.number() + 1, "the file is cut short");
        }
    }
}
