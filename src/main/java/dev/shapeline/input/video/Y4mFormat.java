package dev.shapeline.input.video;

import boofcv.struct.image.GrayF32;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.input.photo.Greys;
import dev.shapeline.input.photo.Photo;
import dev.shapeline.input.photo.Pixels;
import dev.shapeline.input.source.InputFile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the header of a YUV4MPEG2 stream says of its frames: a plane of brightness, then any two of colour and one of alpha.
 *
 * @param rate frames a second, or 0 when it is not stated
 * @param across how many pixels of a row share a sample of colour; 0 without colour
 * @param down the same for a column
 * @param bits of a sample. More than 8 take two bytes, the low one first
 * @param fullRange whether black is 0, and not 16 of 255
 */
record Y4mFormat(int width, int height, double rate, int across, int down, boolean alpha, int bits, boolean fullRange) {
    private static final Pattern SAMPLING =
            Pattern.compile("(mono|411|420|422|444)(?:jpeg|mpeg2|paldv|(alpha)|p?(9|10|12|14|16))?");
    private static final Pattern RATIO = Pattern.compile("([1-9]\\d{0,9}):([1-9]\\d{0,9})");

    /** {@code header}: the first line, after its signature. */
    static Y4mFormat parse(InputFile source, String header, Consumer<String> warnings) {
        Map<Character, String> tags = new HashMap<>();
        header.lines()
                .flatMap(Pattern.compile(" ")::splitAsStream)
                .filter(tag -> !tag.isEmpty())
                .forEach(tag -> tags.put(tag.charAt(0), tag.substring(1)));
        String width = tags.getOrDefault('W', "");
        String height = tags.getOrDefault('H', "");
        if (!width.matches("\\d{1,9}") || !height.matches("\\d{1,9}")) {
            throw source.error("the video's header does not state its width and height");
        }
        Pixels.requireSize(source, Integer.parseInt(width), Integer.parseInt(height));
        String colours = tags.getOrDefault('C', "420");
        Matcher sampling = SAMPLING.matcher(colours);
        if (!sampling.matches()) {
            throw source.error("the colour format " + InputFile.quote(colours)
                    + " is not read; these are: mono, 411, 420, 422 and 444, in 8 to 16 bits");
        }
        if (tags.getOrDefault('I', "p").matches("[tbm]")) {
            warnings.accept(source.name() + ": the video is interlaced, which frays the edges of moving parts");
        }
        double aspect = ratio(tags.get('A'));
        if (aspect != 0 && aspect != 1) {
            warnings.accept(source.name() + ": the video says that its pixels are not square: calibrate the camera");
        }
        String kind = sampling.group(1);
        boolean mono = kind.equals("mono");
        return new Y4mFormat(
                Integer.parseInt(width),
                Integer.parseInt(height),
                ratio(tags.get('F')),
                mono ? 0 : 4 / (kind.charAt(1) - '0'),
                kind.equals("420") ? 2 : 1,
                sampling.group(2) != null,
                sampling.group(3) == null ? Byte.SIZE : Integer.parseInt(sampling.group(3)),
                mono ? !header.contains("XCOLORRANGE=LIMITED") : header.contains("XCOLORRANGE=FULL"));
    }

    private static double ratio(@Nullable String text) {
        Matcher ratio = RATIO.matcher(String.valueOf(text));
        return ratio.matches() ? Double.parseDouble(ratio.group(1)) / Double.parseDouble(ratio.group(2)) : 0;
    }

    int frameBytes() {
        return ((alpha ? 2 : 1) * width * height + 2 * colourSamples()) * (bits > Byte.SIZE ? 2 : 1);
    }

    private int colourWidth() {
        return across == 0 ? 0 : (width + across - 1) / across;
    }

    private int colourSamples() {
        return colourWidth() * ((height + down - 1) / down);
    }

    /** A frame as a photo of the same scene would be decoded. */
    Photo photo(byte[] frame, PhotoSettings settings) {
        Greys grey = greys(frame);
        return Photo.ofFrame(
                grey, isColoured(frame) ? colours(frame, grey.floats()) : null, bits == Short.SIZE, settings);
    }

    private Greys greys(byte[] frame) {
        int black = fullRange ? 0 : 16 << (bits - Byte.SIZE);
        float span = fullRange ? (1 << bits) - 1 : 219 << (bits - Byte.SIZE);
        float[] levels = new float[1 << (bits > Byte.SIZE ? Short.SIZE : Byte.SIZE)];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = Math.max(0, i - black) / span;
        }
        if (bits == Byte.SIZE) {
            return Greys.of(width, height, frame, 0, levels);
        }
        GrayF32 grey = new GrayF32(width, height);
        for (int i = 0; i < grey.data.length; i++) {
            grey.data[i] = levels[sample(frame, i)];
        }
        return Greys.of(grey);
    }

    private int sample(byte[] frame, int index) {
        return bits > Byte.SIZE ? (frame[2 * index] & 0xff) | (frame[2 * index + 1] & 0xff) << 8 : frame[index] & 0xff;
    }

    /** A grey camera's frames often come with planes of colour, which rounding leaves a level off neutral. */
    private boolean isColoured(byte[] frame) {
        for (int i = width * height, end = i + 2 * colourSamples(); i < end; i++) {
            if (Math.abs((sample(frame, i) >> (bits - Byte.SIZE)) - 128) > 1) {
                return true;
            }
        }
        return false;
    }

    /** By BT.601, whose weights a photo's brightness has too. The stream does not name its own. */
    private GrayF32 colours(byte[] frame, GrayF32 grey) {
        GrayF32 colours = grey.createSameShape();
        int neutral = 1 << (bits - 1);
        float span = fullRange ? (1 << bits) - 1 : 224 << (bits - Byte.SIZE);
        int plane = colourSamples();
        for (int y = 0; y < height; y++) {
            int row = width * height + y / down * colourWidth();
            for (int x = 0; x < width; x++) {
                float light = grey.data[y * width + x];
                float blue = (sample(frame, row + x / across) - neutral) / span;
                float red = (sample(frame, row + plane + x / across) - neutral) / span;
                colours.data[y * width + x] = level(light + 1.402f * red) << 16
                        | level(light - 0.344136f * blue - 0.714136f * red) << 8
                        | level(light + 1.772f * blue);
            }
        }
        return colours;
    }

    private static int level(float share) {
        return Math.max(0, Math.min(255, Math.round(255 * share)));
    }
}
