package dev.shapeline.input.dxf;

import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Splits a DXF file, text or binary, into its pairs of group code and value. */
final class DxfTags {
    private static final byte[] BINARY = "AutoCAD Binary DXF\r\n\u001a\0".getBytes(StandardCharsets.US_ASCII);

    /** {@code line}: of the value; in a binary file, the line that it would have as text. */
    record Tag(int code, String value, long line) {
        boolean isEnd() {
            return code == 0 && value.equalsIgnoreCase("EOF");
        }
    }

    private DxfTags() {}

    /** Hands over every tag up to EOF. */
    static void read(InputFile source, byte[] file, Consumer<Tag> sink) throws IOException {
        if (file.length > BINARY.length + 1 && Arrays.equals(file, 0, BINARY.length, BINARY, 0, BINARY.length)) {
            try {
                binary(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(BINARY.length), sink);
            } catch (BufferUnderflowException e) {
                throw source.error("the file is cut short");
            }
        } else {
            text(source, new Lines(source, new ByteArrayInputStream(file)), sink);
        }
    }

    private static void text(InputFile source, Lines lines, Consumer<Tag> sink) throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            String code = line.strip();
            if (code.isEmpty()) {
                continue;
            }
            if (!isCode(code)) {
                throw source.error(
                        lines.number(),
                        code.startsWith("AC10")
                                ? "this is a DWG file: save it as DXF"
                                : "expected a DXF group code, not " + InputFile.quote(code));
            }
            String value = lines.next();
            if (value == null) {
                throw source.error(lines.number(), "the file is cut short");
            }
            Tag tag = new Tag(Integer.parseInt(code), value.strip(), lines.number());
            if (tag.isEnd()) {
                return;
            }
            sink.accept(tag);
        }
    }

    private static boolean isCode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (i == 4 || text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }

    private static void binary(ByteBuffer in, Consumer<Tag> sink) {
        // The first tag is 0 SECTION, which shows whether codes have one byte, as up to R12, or two.
        boolean wide = in.get(in.position() + 1) == 0;
        for (long line = 2; in.hasRemaining(); line += 2) {
            int code = wide ? in.getShort() : Byte.toUnsignedInt(in.get());
            if (!wide && code == 255) {
                code = in.getShort();
            }
            Tag tag = new Tag(code, value(in, code), line);
            if (tag.isEnd()) {
                return;
            }
            sink.accept(tag);
        }
    }

    /** The group code tells the type. */
    private static String value(ByteBuffer in, int code) {
        if (within(code, 10, 59, 110, 149, 210, 239, 460, 469, 1010, 1059)) {
            return Double.toString(in.getDouble());
        }
        if (within(code, 60, 79, 170, 179, 270, 289, 370, 389, 400, 409, 1060, 1070)) {
            return Short.toString(in.getShort());
        }
        if (within(code, 90, 99, 420, 429, 440, 459, 1071, 1071)) {
            return Integer.toString(in.getInt());
        }
        if (within(code, 160, 169)) {
            return Long.toString(in.getLong());
        }
        if (within(code, 290, 299)) {
            return Byte.toString(in.get());
        }
        if (within(code, 310, 319, 1004, 1004)) {
            in.get(new byte[Byte.toUnsignedInt(in.get())]);
            return "";
        }
        int start = in.position();
        int length = 0;
        while (in.get() != 0) {
            length++;
        }
        return new String(in.array(), in.arrayOffset() + start, length, StandardCharsets.UTF_8);
    }

    /** {@code ranges} is first, last, first, last, ... */
    private static boolean within(int code, int... ranges) {
        for (int i = 0; i < ranges.length; i += 2) {
            if (code >= ranges[i] && code <= ranges[i + 1]) {
                return true;
            }
        }
        return false;
    }
}
