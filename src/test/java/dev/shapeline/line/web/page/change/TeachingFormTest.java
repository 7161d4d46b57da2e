package dev.shapeline.line.web.page.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.testing.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class TeachingFormTest {
    /** From names and values in turn. */
    static TeachingForm form(String... fields) {
        List<String> given = List.of(fields);
        return TeachingForm.parse(name -> given.contains(name) ? given.get(given.indexOf(name) + 1) : "");
    }

    @Test
    void aReadersAdviceNamesTheFormsFieldsAndNoFlag() {
        assertThat(TeachingForm.inItsWords("a.dxf: 3 mm; if that is wrong, teach it with --entry-mm-per-unit 1"))
                .isEqualTo("a.dxf: 3 mm; if that is wrong, teach it with “mm per unit” 1");
        assertThat(TeachingForm.inItsWords("no outline; --layer chooses what is read: A, B"))
                .isEqualTo("no outline; “Layers” chooses what is read: A, B");
        assertThat(TeachingForm.inItsWords("labels need the size of their image: give --image-size WxH"))
                .isEqualTo("labels need the size of their image");
        assertThat(TeachingForm.inItsWords("a--b.svg: it has no shapes")).isEqualTo("a--b.svg: it has no shapes");
    }

    @Test
    void aToleranceIsReadAsOperatorsTypeIt() {
        for (String typed : List.of("0.25", " 0,25 ", ".25", "0,250", "0.25 mm")) {
            assertThat(form("tolerance", typed)
                            .stated()
                            .applyTo(Samples.ELL)
                            .teaching()
                            .tolerance())
                    .as(typed)
                    .isEqualTo(0.25);
        }
        assertThat(form("tolerance", "2 %")
                        .stated()
                        .applyTo(Samples.ELL)
                        .teaching()
                        .tolerancePercent())
                .isEqualTo(2);
    }

    @Test
    void whatIsNoNumberOrCouldBeTwoIsRefused() {
        for (String typed : List.of("1,000", "0", "-1", "NaN", "1e9", "1.2.3", "%", "0.3 in")) {
            assertThatThrownBy(() -> form("tolerance", typed).stated())
                    .as(typed)
                    .hasMessageContaining("the tolerance");
        }
    }

    @Test
    void aLabelLosesItsSpacesAndEmptyFieldsChangeNothing() {
        assertThat(form("label", " Tu\u0308lle ").stated().label()).isEqualTo("Tülle");
        assertThat(form("label", " ").stated().applyTo(Samples.ELL)).isEqualTo(Samples.ELL);
        assertThat(form("flipped", "reject")
                        .stated()
                        .applyTo(Samples.ELL)
                        .teaching()
                        .rejectFlipped())
                .isTrue();
    }
}
