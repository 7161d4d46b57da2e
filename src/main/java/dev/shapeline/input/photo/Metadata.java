package dev.shapeline.input.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.exif.EXIF;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.shapeline.core.camera.Gamma;
import dev.shapeline.core.camera.Orientation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What an image file says of itself: which way up it is, and by which curve it stores light. As in a viewer, a block that
 * cannot be read says nothing.
 */
final class Metadata {
    private static final Set<String> CHUNKS = Set.of("cICP", "iCCP", "sRGB", "gAMA", "eXIf", "ICCP", "EXIF");
    private static final String EXIF_HEADER = "Exif\0\0";

    /** A display's profile has a few thousand bytes, and a printer's up to two million. */
    private static final int LARGEST_PROFILE = 4 << 20;

    private static final int EXIF_GAMMA = 0xA500;
    private static final int INTEROP_INDEX = 1;
    private static final Gamma ADOBE_RGB = Gamma.power(2.2);

    private final Map<String, byte[]> chunks;
    private final @Nullable Directory tags;
    private final byte @Nullable [] profile;

    /** {@code format}: the decoder's name for it, in lower case. */
    Metadata(String format, byte[] file) throws IOException {
        chunks = format.equals("png") || format.equals("webp") ? chunks(file, format.equals("png")) : Map.of();
        if (format.startsWith("jp")) {
            // Each segment goes on with padding, or with its number and the count.
            tags = tags(segments(file, JPEG.APP1, "Exif", 1));
            profile = segments(file, JPEG.APP2, "ICC_PROFILE", 2);
        } else if (format.startsWith("tif")) {
            tags = tags(file);
            profile = value(tags, TIFF.TAG_ICC_PROFILE) instanceof byte[] bytes ? bytes : null;
        } else {
            tags = tags(chunks.getOrDefault("eXIf", chunks.get("EXIF")));
            byte[] packed = chunks.get("iCCP");
            profile = packed == null ? chunks.get("ICCP") : inflated(packed);
        }
    }

    /** From 1 to 8, or null. */
    @Nullable
    Integer orientation() {
        int stated = number(tags, TIFF.TAG_ORIENTATION);
        return stated >= Orientation.AS_STORED && stated <= Orientation.LAST ? stated : null;
    }

    /** Cameras that sense which way is up name their maker. Programs that merely fill in the orientation do not. */
    boolean namesMaker() {
        return value(tags, TIFF.TAG_MAKE) != null;
    }

    /** A TIFF tag's first value, or 0. */
    int number(int id) {
        return number(tags, id);
    }

    /** The curve of the embedded ICC profile. */
    @Nullable
    Gamma profileGamma() {
        return profile == null ? null : StatedCurves.ofProfile(profile);
    }

    /** PNG's statements rank as its specification has them, and Exif's come last. */
    @Nullable
    Gamma gamma() {
        byte[] coded = chunks.get("cICP");
        Gamma gamma = coded == null || coded.length < 2 ? null : StatedCurves.ofTransferCode(coded[1]);
        gamma = gamma == null ? profileGamma() : gamma;
        gamma = gamma == null && chunks.containsKey("sRGB") ? Gamma.SRGB : gamma;
        byte[] inverse = chunks.get("gAMA");
        if (gamma == null && inverse != null && inverse.length == Integer.BYTES) {
            gamma = StatedCurves.ofExponent(1e5 / ByteBuffer.wrap(inverse).getInt());
        }
        return gamma == null && value(tags, TIFF.TAG_EXIF_IFD) instanceof Directory exif ? gamma(exif) : gamma;
    }

    private static @Nullable Gamma gamma(Directory exif) {
        int space = number(exif, EXIF.TAG_COLOR_SPACE);
        if (space == 1) {
            return Gamma.SRGB;
        }
        if (value(exif, EXIF_GAMMA) instanceof Number exponent) {
            return StatedCurves.ofExponent(exponent.doubleValue());
        }
        boolean adobe = space == 2
                || (value(exif, TIFF.TAG_INTEROP_IFD) instanceof Directory interop
                        && "R03".equals(value(interop, INTEROP_INDEX)));
        return adobe ? ADOBE_RGB : null;
    }

    private static @Nullable Object value(@Nullable Directory directory, int id) {
        Entry entry = directory == null ? null : directory.getEntryById(id);
        return entry == null ? null : entry.getValue();
    }

    private static int number(@Nullable Directory directory, int id) {
        Object value = value(directory, id);
        if (value != null && value.getClass().isArray() && Array.getLength(value) > 0) {
            value = Array.get(value, 0);
        }
        return value instanceof Number number ? number.intValue() : 0;
    }

    private static @Nullable Directory tags(byte @Nullable [] block) {
        if (block == null) {
            return null;
        }
        // Some programs keep JPEG's header in a PNG or a WebP.
        int header = EXIF_HEADER.length();
        int start = block.length >= header && new String(block, 0, header, ISO_8859_1).equals(EXIF_HEADER) ? header : 0;
        if (!TiffTags.areModest(
                ByteBuffer.wrap(block, start, block.length - start).slice())) {
            return null;
        }
        try {
            return new TIFFReader().read(new ByteArrayImageInputStream(block, start, block.length - start));
        } catch (IOException | RuntimeException e) {
            return null;
        }
    }

    /** The content of a JPEG's segments of one kind, joined. */
    private static byte @Nullable [] segments(byte[] file, int marker, String name, int skipped) throws IOException {
        List<JPEGSegment> found = JPEGSegmentUtil.readSegments(new ByteArrayImageInputStream(file), marker, name);
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (JPEGSegment segment : found) {
            InputStream data = segment.data();
            data.readNBytes(skipped);
            data.transferTo(joined);
        }
        return found.isEmpty() ? null : joined.toByteArray();
    }

    /** The first chunk of each kind that counts here. Java's PNG decoder gives them only with all text inflated. */
    private static Map<String, byte[]> chunks(byte[] file, boolean png) {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(png ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Map<String, byte[]> chunks = new HashMap<>();
        for (int at = png ? 8 : 12; at <= file.length - 8; ) {
            String kind = new String(file, png ? at + 4 : at, 4, ISO_8859_1);
            int length = bytes.getInt(png ? at : at + 4);
            int start = at + 8;
            if (length < 0 || length > file.length - start || kind.equals("IEND")) {
                break;
            }
            if (CHUNKS.contains(kind)) {
                chunks.putIfAbsent(kind, Arrays.copyOfRange(file, start, start + length));
            }
            at = start + length + (png ? 4 : length % 2);
        }
        return chunks;
    }

    /** PNG has a name, a zero and the method before the profile. */
    private static byte @Nullable [] inflated(byte[] chunk) {
        int start = new String(chunk, ISO_8859_1).indexOf(0) + 2;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(chunk, start, chunk.length))) {
            return in.readNBytes(LARGEST_PROFILE);
        } catch (IOException e) {
            return null;
        }
    }
}
