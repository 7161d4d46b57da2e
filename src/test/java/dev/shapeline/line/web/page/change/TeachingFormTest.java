package dev.shapeline.line.web.page.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.testing.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class TeachingFormTest {
    @Test
    void aToleranceIsReadAsOperatorsTypeIt() {
        for (String typed : List.of("0.25", " 0,25 ", ".25", "0,250", "0.25 mm")) {
            assertThat(TeachingForm.parse("a", typed, false, "", "")
                            .applyTo(Samples.ELL)
                            .teaching()
                            .tolerance())
                    .as(typed)
                    .isEqualTo(0.25);
        }
        assertThat(TeachingForm.parse("a", "2 %", false, "", "")
                        .applyTo(Samples.ELL)
                        .teaching()
                        .tolerancePercent())
                .isEqualTo(2);
    }

    @Test
    void whatIsNoNumberOrCouldBeTwoIsRefused() {
        for (String typed : List.of("1,000", "0", "-1", "NaN", "1e9", "1.2.3", "%", "0.3 in")) {
            assertThatThrownBy(() -> TeachingForm.parse("a", typed, false, "", ""))
                    .as(typed)
                    .hasMessageContaining("the tolerance");
        }
    }

    @Test
    void aLabelLosesItsSpacesAndEmptyFieldsChangeNothing() {
        assertThat(TeachingForm.parse(" Tu\u0308lle ", "", false, "", "").label())
                .isEqualTo("Tülle");
        assertThat(TeachingForm.parse(" ", "", false, "", "").applyTo(Samples.ELL))
                .isEqualTo(Samples.ELL);
        assertThat(TeachingForm.parse("", "", true, "", "")
                        .applyTo(Samples.ELL)
                        .teaching()
                        .rejectFlipped())
                .isTrue();
    }
}
