package dev.shapeline.line.plant.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PhotoWarmUpTest {
    @Test
    void goesAllTheWayToAPartWithAHole() {
        assertThat(PhotoWarmUp.run())
                .singleElement()
                .satisfies(part -> assertThat(part.shape().holes()).hasSize(1));
    }
}
