package dev.shapeline.input.video;

import dev.shapeline.input.source.InputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a name on the command line stands for, if it is a video's or a camera's. */
public record VideoSource(InputFile given) {
    /** Only these count in a folder, where an ending such as .ts may mean something else. */
    private static final Set<String> USUAL = Set.of("y4m", "mp4", "mov", "mkv", "avi", "webm");

    private static final Set<String> OTHERS = Set.of(
            "m4v", "mpg", "mpeg", "ts", "mts", "m2ts", "wmv", "asf", "flv", "ogv", "3gp", "mxf", "nut", "mjpeg", "mjpg",
            "h264", "264", "h265", "265", "hevc", "ivf");

    /** A path keeps one of an address's two slashes. */
    private static final Pattern ADDRESS = Pattern.compile("(rtsps?|https?|tcp|udp):/(.+)");

    private static final Pattern DEVICE = Pattern.compile("/dev/(video\\d+|v4l/.+)");

    /** Whether it is one by its name. A pipe shows it by its first bytes. */
    public static boolean isOne(InputFile file) {
        return USUAL.contains(file.extension())
                || (!file.listed() && (OTHERS.contains(file.extension()) || new VideoSource(file).isCamera()));
    }

    public boolean isAddress() {
        return ADDRESS.matcher(given.name()).matches();
    }

    /** A camera on the network or on USB, which ffmpeg connects to. */
    public boolean isCamera() {
        return isAddress() || DEVICE.matcher(given.name()).matches();
    }

    /** Whether it is read as it is, without ffmpeg. */
    public boolean isPlain() {
        return !isCamera() && given.extension().equals("y4m");
    }

    /** For ids and messages: an address loses its user, its password and its query. */
    public String name() {
        return isAddress() ? address().replaceFirst("//.*@", "//").replaceFirst("\\?.*", "") : given.name();
    }

    /** The same as a file, to raise errors under. */
    InputFile file() {
        return isAddress() ? new InputFile(Path.of(name().replaceFirst(".*?//", "")), false, null) : given;
    }

    String withoutSecrets(String message) {
        return message.replace(address(), name())
                .replaceAll("(://)\\S*@", "$1")
                .replaceAll("(://[^\\s?]*)\\?\\S*", "$1");
    }

    private String address() {
        Matcher address = ADDRESS.matcher(given.name());
        return address.matches() ? address.group(1) + "://" + address.group(2) : given.name();
    }

    /** A file may be a playlist in disguise, so it is allowed no other protocol. */
    List<String> ffmpegInput() {
        if (!isCamera()) {
            return List.of(
                    "-protocol_whitelist", "file", "-i", "file:" + given.path().toAbsolutePath());
        }
        // Frames that were kept while the stream was probed would come late, and look fresh.
        List<String> flags =
                new ArrayList<>(List.of("-fflags", "nobuffer", "-flags", "low_delay", "-analyzeduration", "1000000"));
        if (!isAddress()) {
            flags.addAll(List.of("-f", "v4l2"));
        } else if (address().startsWith("rtsp")) {
            flags.addAll(List.of("-rtsp_transport", "tcp"));
        }
        flags.addAll(List.of("-i", address()));
        return flags;
    }
}
