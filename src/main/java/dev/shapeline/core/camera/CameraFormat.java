package dev.shapeline.core.camera;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A calibration as JSON. A field that is not known is refused, since ignoring it could leave shapes wrongly corrected. */
final class CameraFormat {
    /** Version 2 adds the curve and the orientation. A camera with neither is written as 1, and so keeps its checksum. */
    private static final int VERSION = 2;

    private static final int LONGEST = 100_000;

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build();

    /** The fields as they are stored. */
    record Stored(
            int shapelineCamera,
            @Nullable List<Double> imageSize,
            @Nullable List<Double> matrix,
            @Nullable List<Double> distortion,
            @Nullable List<Double> homography,
            @Nullable String unit,
            @Nullable List<List<Double>> covers,
            @Nullable StoredPhoto photo) {}

    /** A curve is a number or {@code "srgb"}. */
    record StoredPhoto(
            @Nullable Double threshold,
            PhotoSettings.@Nullable Roi roi,
            boolean ignoreHoles,
            boolean byColour,
            @Nullable Double minArea,
            @Nullable Object gamma,
            @Nullable Object foundGamma,
            @Nullable Integer orientation) {
        static StoredPhoto of(PhotoSettings photo) {
            return new StoredPhoto(
                    photo.threshold(),
                    photo.roi(),
                    photo.ignoreHoles(),
                    photo.byColour(),
                    photo.minArea(),
                    stored(photo.gamma()),
                    stored(photo.foundGamma()),
                    photo.knownOrientation());
        }

        PhotoSettings settings() {
            if (orientation != null && (orientation < Orientation.AS_STORED || orientation > Orientation.LAST)) {
                throw new IllegalArgumentException("orientation must be one of Exif's, from 1 to 8");
            }
            return new PhotoSettings(
                    threshold, roi, ignoreHoles, byColour, minArea, curve(gamma), curve(foundGamma), orientation);
        }

        private static @Nullable Object stored(@Nullable Gamma curve) {
            return curve == null ? null : curve.srgb() ? curve.toString() : (Object) curve.exponent();
        }

        private static @Nullable Gamma curve(@Nullable Object stored) {
            return stored == null ? null : Gamma.parse(stored.toString());
        }
    }

    private CameraFormat() {}

    static Calibration read(String text) {
        Stored stored = stored(text);
        ImageSize size = null;
        if (stored.imageSize() != null) {
            double[] sides = numbers("imageSize", stored.imageSize(), 2);
            if (!(sides[0] >= 1 && sides[1] >= 1)) {
                throw new IllegalArgumentException("imageSize needs a positive width and height");
            }
            size = new ImageSize(sides[0], sides[1]);
        }
        Lens lens = Lens.PINHOLE;
        if (stored.matrix() != null || stored.distortion() != null) {
            double[] matrix = numbers("matrix", stored.matrix(), 4);
            lens = new Lens(matrix[0], matrix[1], matrix[2], matrix[3], numbers("distortion", stored.distortion(), 8));
        }
        if (!"mm".equals(stored.unit()) && !"pixel".equals(stored.unit())) {
            throw new IllegalArgumentException("unit must be \"mm\" or \"pixel\"");
        }
        List<List<Double>> covers = Objects.requireNonNullElse(stored.covers(), List.of());
        return new Calibration(
                size,
                lens,
                new Homography(numbers("homography", stored.homography(), 9)),
                "mm".equals(stored.unit()),
                Ring.of(covers.stream()
                        .flatMapToDouble(point -> Arrays.stream(numbers("each point of covers", point, 2)))
                        .toArray()),
                stored.photo() == null
                        ? PhotoSettings.AUTOMATIC
                        : stored.photo().settings());
    }

    static String write(Calibration calibration) {
        ImageSize size = calibration.imageSize();
        Ring covers = calibration.covers();
        boolean pinhole = calibration.lens().equals(Lens.PINHOLE);
        StoredPhoto photo = StoredPhoto.of(calibration.photo());
        Stored stored = new Stored(
                photo.gamma() == null && photo.foundGamma() == null && photo.orientation() == null ? 1 : VERSION,
                size == null ? null : list(size.width(), size.height()),
                pinhole ? null : list(calibration.lens().matrix()),
                pinhole ? null : list(calibration.lens().distortion()),
                list(calibration.homography().rows()),
                calibration.inMm() ? "mm" : "pixel",
                covers.size() == 0
                        ? null
                        : IntStream.range(0, covers.size())
                                .mapToObj(i -> list(covers.x(i), covers.y(i)))
                                .toList(),
                photo.equals(StoredPhoto.of(PhotoSettings.AUTOMATIC)) ? null : photo);
        return JSON.<JsonNode>valueToTree(stored).properties().stream()
                .map(field -> "  \"" + field.getKey() + "\": " + field.getValue())
                .collect(Collectors.joining(",\n", "{\n", "\n}\n"));
    }

    private static Stored stored(String text) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("a camera file has at most " + LONGEST + " characters");
        }
        try {
            JsonNode tree = JSON.readTree(text);
            JsonNode version = tree.path("shapelineCamera");
            if (!version.canConvertToExactIntegral() || !version.canConvertToInt()) {
                throw new IllegalArgumentException("not a camera file, as calibrate writes them");
            }
            if (version.intValue() < 1 || version.intValue() > VERSION) {
                throw new IllegalArgumentException("the camera file is of version " + version
                        + ", and this release reads versions 1 to " + VERSION);
            }
            return JSON.treeToValue(tree, Stored.class);
        } catch (UnrecognizedPropertyException e) {
            throw new IllegalArgumentException("a camera file has no field \"" + e.getPropertyName() + "\"", e);
        } catch (ValueInstantiationException e) {
            throw new IllegalArgumentException(
                    Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        } catch (JsonMappingException e) {
            throw new IllegalArgumentException(
                    e.getPath().isEmpty()
                            ? "the camera file goes on after its end"
                            : e.getPath().get(0).getFieldName() + " has a value of the wrong kind",
                    e);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the camera file is not valid JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static double[] numbers(String name, @Nullable List<Double> values, int count) {
        if (values == null
                || values.size() != count
                || values.stream().anyMatch(value -> value == null || !Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " needs " + count + " numbers");
        }
        return values.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static List<Double> list(double... values) {
        return Arrays.stream(values).boxed().toList();
    }
}
