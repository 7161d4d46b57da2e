package dev.shapeline.core.descriptor;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The stored form of a model, in a file or in the gallery log.
 *
 * <p>Version 1, as {@link DataOutputStream} writes it: the bytes of {@code "shapeline-model\n"}; the version (short);
 * the descriptor settings and the method (UTF); the number of axes and their length (shorts); the axes, one after
 * another (doubles); the CRC-32 of all that (int).
 */
public final class ModelFormat {
    /** No model is larger. */
    public static final int MAX_BYTES = 900_000;

    private static final byte[] MAGIC = "shapeline-model\n".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;

    private ModelFormat() {}

    /** Writes a model that {@code train} or {@link #fromBytes} made. */
    public static byte[] toBytes(Model model) {
        if (!(model instanceof LinearModel linear)) {
            throw new IllegalArgumentException("only a linear model can be stored");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            double[][] axes = linear.axes();
            out.write(MAGIC);
            out.writeShort(VERSION);
            out.writeUTF(linear.settings().text());
            out.writeUTF(linear.method());
            out.writeShort(axes.length);
            out.writeShort(axes[0].length);
            for (double[] axis : axes) {
                for (double weight : axis) {
                    out.writeDouble(weight);
                }
            }
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /**
     * Reads a model.
     *
     * @throws IllegalArgumentException when the bytes are no model, are damaged or are of a later version
     */
    public static Model fromBytes(byte[] bytes) {
        if (bytes.length < MAGIC.length || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new IllegalArgumentException("not a Shapeline model");
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            in.skipNBytes(MAGIC.length);
            int version = in.readUnsignedShort();
            if (version != VERSION) {
                throw new IllegalArgumentException(
                        "the model is of format version " + version + ", and this Shapeline reads version " + VERSION);
            }
            int end = bytes.length - Integer.BYTES;
            if (ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
                throw new IOException("wrong checksum");
            }
            DescriptorSettings settings = SettingsText.read(in.readUTF(), DescriptorSettings::read);
            String method = in.readUTF();
            int count = in.readUnsignedShort();
            int length = in.readUnsignedShort();
            if ((long) count * length * Double.BYTES + Integer.BYTES != in.available()) {
                throw new IOException("wrong length");
            }
            double[][] axes = new double[count][length];
            for (double[] axis : axes) {
                for (int i = 0; i < length; i++) {
                    axis[i] = in.readDouble();
                }
            }
            return new LinearModel(settings, method, axes);
        } catch (IOException e) {
            throw new IllegalArgumentException("the model is damaged or cut short", e);
        }
    }

    /**
     * Checks that a model was learned with these settings. One that saw only outlines keeps that descriptor.
     *
     * @throws IllegalArgumentException naming each setting that differs, with both values
     */
    public static void requireCompatible(Model model, DescriptorSettings settings) {
        Map<String, String> trained = model.settings().named();
        Map<String, String> used = settings.overAllBoundaries(
                        settings.allBoundaries() && model.settings().allBoundaries())
                .named();
        TreeSet<String> names = new TreeSet<>(trained.keySet());
        names.addAll(used.keySet());
        String differences = names.stream()
                .filter(name -> !trained.getOrDefault(name, "").equals(used.get(name)))
                .map(name -> "%s %s (here %s)"
                        .formatted(name, trained.getOrDefault(name, "unset"), used.getOrDefault(name, "unset")))
                .collect(Collectors.joining(", "));
        if (!differences.isEmpty()) {
            throw new IllegalArgumentException("the model was trained for other descriptor settings: " + differences
                    + "; use the profile and settings that trained it, or train again");
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
