package dev.shapeline.input.video;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.input.source.InputException;
import dev.shapeline.support.TerminalText;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A source as the program ffmpeg decodes it, in YUV4MPEG2. If ffmpeg fails, the stream ends with its complaint. */
final class Ffmpeg extends FilterInputStream {
    static final String PROGRAM = "ffmpeg";

    /** Every frame once, with no copies to even out the rate, in whichever of these formats is nearest to its own. */
    private static final List<String> OUTPUT = List.of(
            "-map",
            "0:v:0",
            "-vsync",
            "passthrough",
            "-vf",
            "format=gray|gray16le|yuv420p|yuvj420p|yuv422p|yuvj422p|yuv444p|yuvj444p|yuv444p12le",
            "-strict",
            "-1",
            "-f",
            "yuv4mpegpipe",
            "-flush_packets",
            "1",
            "-");

    private final Process process;
    private final Thread listener;
    private final Consumer<String> damage;
    private volatile String complaint = "";

    private Ffmpeg(Process process, VideoSource source, Consumer<String> warnings) {
        super(process.getInputStream());
        this.process = process;
        damage = said -> warnings.accept(source.name() + ": the video is damaged, and ffmpeg says: " + said);
        listener = new Thread(() -> listen(source), "ffmpeg");
        listener.setDaemon(true);
        listener.start();
    }

    /** Throws {@link InputException} when the program cannot be run. */
    static Ffmpeg decode(String program, VideoSource source, Consumer<String> warnings) {
        List<String> command = new ArrayList<>(List.of(program, "-nostdin", "-loglevel", "error"));
        command.addAll(source.ffmpegInput());
        command.addAll(OUTPUT);
        try {
            return new Ffmpeg(new ProcessBuilder(command).start(), source, warnings);
        } catch (IOException e) {
            throw new InputException(source.name() + ": this takes the program ffmpeg, which is not on the PATH. "
                    + "Install it, as with `apt install ffmpeg`; only .y4m is read without it");
        }
    }

    private void listen(VideoSource source) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank() && !line.contains("Last message repeated")) {
                    complaint = TerminalText.line(source.withoutSecrets(line).replaceFirst("^\\[.*? @ \\w+] ", ""));
                }
            }
        } catch (IOException closed) {
            // It was stopped, and has no more to say.
        }
    }

    @Override
    public int read() throws IOException {
        return checked(in.read());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return checked(in.read(buffer, offset, length));
    }

    private int checked(int result) throws IOException {
        if (result >= 0) {
            return result;
        }
        try {
            int status = process.waitFor();
            listener.join();
            if (status != 0) {
                throw new IOException(
                        complaint.isEmpty() ? "ffmpeg ended with status " + status : "ffmpeg says: " + complaint);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        if (!complaint.isEmpty()) {
            damage.accept(complaint);
        }
        return result;
    }

    /** From any thread. A read that waits then ends. */
    @Override
    public void close() {
        process.destroyForcibly();
    }
}
