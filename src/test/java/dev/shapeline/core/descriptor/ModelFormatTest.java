package dev.shapeline.core.descriptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ModelFormatTest {
    private static final DescriptorSettings SETTINGS =
            new DescriptorSettings(32, 1.5, 3, Kernel.GEODESIC, null, 7L, false);
    private static final Model MODEL =
            new LinearModel(SETTINGS, "lda, tangents: deformations", new double[][] {{0, 2, 0}, {0, 1, -3}});

    /** The sample is never rewritten: every later release must read it. */
    @Test
    void opensAModelOfVersionOne() throws IOException {
        try (InputStream sample = Objects.requireNonNull(getClass().getResourceAsStream("version-1.model"))) {
            Model model = ModelFormat.fromBytes(sample.readAllBytes());

            assertThat(model.settings()).isEqualTo(SETTINGS);
            assertThat(model.project(new double[] {1, Math.exp(-Math.sqrt(2)), Math.exp(-2 * Math.sqrt(3))}))
                    .containsExactly(new double[] {-2, 5}, within(1e-12));
        }
    }

    @Test
    void readsWhatItWrites() {
        assertThat(ModelFormat.fromBytes(ModelFormat.toBytes(MODEL)))
                .usingRecursiveComparison()
                .isEqualTo(MODEL);
    }

    @Test
    void largestModelIsWithinTheLimit() {
        Model largest =
                new LinearModel(new DescriptorSettings(1024, 1, 1023), "lda", new double[LinearModel.MAX_AXES][1023]);

        assertThat(ModelFormat.toBytes(largest)).hasSizeLessThan(ModelFormat.MAX_BYTES);
    }

    @Test
    void refusesEveryCutAndEveryChangedByte() {
        byte[] bytes = ModelFormat.toBytes(MODEL);
        for (int i = 0; i < bytes.length; i++) {
            byte[] cut = Arrays.copyOf(bytes, i);
            byte[] changed = bytes.clone();
            changed[i] = (byte) ~changed[i];

            assertThatIllegalArgumentException().isThrownBy(() -> ModelFormat.fromBytes(cut));
            assertThatIllegalArgumentException().isThrownBy(() -> ModelFormat.fromBytes(changed));
        }
    }

    @Test
    void namesALaterVersion() {
        byte[] bytes = ModelFormat.toBytes(MODEL);
        bytes[17] = 2;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ModelFormat.fromBytes(bytes))
                .withMessageContaining("version 2");
    }

    @Test
    void namesEachSettingThatDiffers() {
        ModelFormat.requireCompatible(MODEL, SETTINGS);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ModelFormat.requireCompatible(MODEL, new DescriptorSettings(64, 1.5, 3)))
                .withMessageContaining(
                        ": kernel geodesic (here triangular), points 32 (here 64), random-sampling 7 (here unset);");
    }
}
