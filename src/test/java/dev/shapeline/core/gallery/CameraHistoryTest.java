package dev.shapeline.core.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CameraHistoryTest {
    private static final CameraHistory HISTORY = new CameraHistory(List.of(
            new CameraHistory.Era(3, 100, Map.of("left", "first")),
            new CameraHistory.Era(5, 200, Map.of("left", "first", "right", "only")),
            new CameraHistory.Era(8, 300, Map.of("left", "moved")),
            new CameraHistory.Era(9, 400, Map.of())));

    @Test
    void aContourHasTheCalibrationOfItsRevisionOrElseTheNext() {
        assertThat(LongStream.of(0, 3, 7, 8, 9).mapToObj(revision -> HISTORY.calibration("left", revision)))
                .containsExactly("first", "first", "first", "moved", null);
        assertThat(HISTORY.calibration("right", 3)).isEqualTo("only");
        assertThat(HISTORY.calibration(null, 5)).isNull();
    }

    @Test
    void theRevisionThatItAskedForCountsWhereItsClockIsBehind() {
        assertThat(HISTORY.revisionFor(299, 0)).isEqualTo(5);
        assertThat(HISTORY.revisionFor(0, 8)).isEqualTo(8);
    }

    @Test
    void aFurtherCameraChangesNoContour() {
        assertThat(new CameraHistory(HISTORY.eras().subList(0, 2)).varies()).isFalse();
        assertThat(HISTORY.varies()).isTrue();
    }
}
