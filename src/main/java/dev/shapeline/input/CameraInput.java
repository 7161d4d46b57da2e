package dev.shapeline.input;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.IOUtils;

/** The camera that the user has chosen for some input. It is for photos and for records without a scale, never for drawings. */
public final class CameraInput {
    private final String name;
    private final Camera camera;
    private final boolean forAnyName;
    private final AtomicReference<String> replaced = new AtomicReference<>();

    /** {@code forAnyName}: whether it also stands in for the camera that records name themselves, as long as they agree on one. */
    public CameraInput(String name, Camera camera, boolean forAnyName) {
        this.name = name;
        this.camera = camera;
        this.forAnyName = forAnyName;
    }

    /** Reads a camera file. */
    public static Camera read(Path file) {
        InputFile source = new InputFile(file, false, null);
        try {
            return source.parse(bytes -> Camera.parse(IOUtils.toString(Lines.decode(new ByteArrayInputStream(bytes)))));
        } catch (IllegalArgumentException e) {
            throw source.error(String.valueOf(e.getMessage()));
        }
    }

    /** A name cannot be taken for a file, nor for NAME=FILE. */
    public static boolean isName(String text) {
        return text.matches("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ .:-]{0,99}") && !text.endsWith(".json");
    }

    /** Throws {@link IllegalArgumentException} for a name that a user may not give a camera. */
    public static void requireName(String text) {
        if (!isName(text)) {
            throw new IllegalArgumentException(
                    "a camera's name has up to 100 letters, digits, spaces and _ . : -, and does not end in .json");
        }
    }

    public String name() {
        return name;
    }

    public Camera camera() {
        return camera;
    }

    /** The shape, naming this camera if it is to be corrected by it. Safe on any thread. */
    public Shape tagged(Shape shape) {
        String own = shape.camera();
        if (own == null) {
            return shape.mmPerUnit() == null && !PixelGrid.NONE.equals(shape.grid()) ? shape.withCamera(name) : shape;
        }
        if (!forAnyName) {
            return shape;
        }
        replaced.compareAndSet(null, own);
        if (!own.equals(replaced.get())) {
            throw new InputException("the records name the cameras " + replaced.get() + " and " + own
                    + ": say which one the calibration is for, as NAME=FILE");
        }
        return shape.withCamera(name);
    }
}
