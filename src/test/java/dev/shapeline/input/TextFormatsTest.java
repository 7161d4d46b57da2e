package dev.shapeline.input;

import static dev.shapeline.input.Reading.area;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Frame;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables, WKT and JSON. In the cases, ~ is a line break. */
class TextFormatsTest {
    private final Reading reading = new Reading();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,0~1200.5,0~0,30",
                "\ufeffX;Y\r~0;0\r~1200,5;0\r~0;30\r~;\r~",
                "sep=;~x;y~0;0~1.200,5;0~0;30",
                "Camera 3 export~~y,x~0,0~0,1200.5~30,0~~End",
                "\"x\",\"y\"~\"0\",\"0\"~\"1,200.5\",\"0\"~\"0\",\"30\"",
                "  0   0~  1200,5   0~~  0   30",
                "# x y~0 0~1.2005e3 0~# a note~0 30",
                ",x,y~0,0,0~1,1200.5,0~2,0,30",
                "id\tx\ty~\tpx\tpx~1\t0\t0~2\t1200.5\t0~3\t0\t30",
                "1,0,0~2,1200.5,0~3,0,30",
                "3~0 0 7~1200.5 0 7~0 30 7",
                "no,x,y~-,-,-~1,0,0~2,1200.5,0~3,0,30~Total,1200.5,30",
                "row,col~0,0~0,1200.5~30,0"
            })
    void everySpellingOfATableIsTheSameTriangle(String table) {
        assertThat(reading.one("a.csv", table.replace('~', '\n')).outline()).isEqualTo(Ring.of(0, 0, 1200.5, 0, 0, 30));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv  | 0,0~6O,0~0,30             | line 2: "6O" is not a number
            a.csv  | 1O,0~60,0~0,30            | line 1: "1O" is not a number
            a.csv  | x,y~0,0~60,~0,30          | line 3: a coordinate is missing
            a.csv  | x,y~0,0~oops~0,30         | line 3: expected x and y
            a.csv  | x,y~0,5,0,5~6,5,0,5       | line 2: 4 cells
            a.csv  | 4,5,0,5~6,5,0,5~0,5,3,5   | cannot tell which
            a.csv  | 0;0~1,200;0~0;30          | line 2: "1,200" may be a fraction or thousands
            a.csv  | n/a,0~60,0~0,30~9,9       | line 1: "n/a" is not a number
            a.csv  | id,label,x,y~p,a,0,0~p,b,1,0 | line 3: the label changes
            a.txt  | hello                     | no columns of x and y
            a.wkt  | ~POLYGON((0 0, 1 x, 0 1)) | line 2
            a.wkt  | POLYGON((0 0, 1 0         | not complete
            a.wkt  | POINT(1 2)                | not an outline
            a.json | [[0,0],~[1,0],~[0 1]]     | line 3
            a.json | [[0,0],[1],[0,1]]         | point 2
            a.json | {"exposure":3}            | neither shape records
            a.heic | x                         | unknown type of file
            """)
    void aBadFileIsNamedWithItsCause(String name, String content, String cause) {
        assertThatThrownBy(() -> reading.text(name, content.replace('~', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv  | ring,x,y~0,0,0~0,9,0~0,9,9~0,0,9~1,2,2~1,4,2~1,4,4~1,2,4
            a.txt  | 0 0~9 0~9 9~0 9~0 0~~2 2~4 2~4 4~2 4~2 2
            a.wkt  | SRID=0;polygon z ((0 0 1, 9 0 1, 9 9 1, 0 9 1),~(2 2 1, 4 2 1, 4 4 1, 2 4 1, 2 2 1))
            a.json | [[[[7,7]]],[[[2,2]],[[4,2]],[[4,4]],[[2,4]]],[[[0,0]],[[9,0]],[[9,9]],[[0,9]]]]
            a.json | {"contours":[[[0,0],[9,0],[9,9],[0,9]],[{"x":2,"y":2},{"x":4,"y":2},{"x":4,"y":4},{"x":2,"y":4}]]}
            a.json | [{"points":[[0,0],[9,0],[9,9],[0,9]],~"holes":[[[2,2],[4,2],[4,4],[2,4]]]}]
            a.json | {"annotations":[{"segmentation":[[0,0,9,0,9,9,0,9],[2,2,4,2,4,4,2,4]]}]}
            a.json | {"shapes":[{"points":[[0,0],[9,0],[9,9],[0,9]]},{"label":"hole","shape_type":"rectangle","points":[[2,2],[4,4]]}]}
            """)
    void everyFormatCarriesHoles(String name, String content) {
        assertThat(area(reading.one(name, content.replace('~', '\n')))).isEqualTo(81 - 4);
    }

    @Test
    void columnsNameShapesLabelsAndUnits() {
        String table = "part,label,x (in),y (in)\na,big nut,0,0\n,,2,0\n,,0,2\nb,bolt,0,0\nb,bolt,4,0\nb,bolt,0,1\n";
        assertThat(reading.text("a.csv", table))
                .extracting(Shape::id, Shape::label, Shape::mmPerUnit, Reading::area)
                .containsExactly(tuple("a", "big nut", 25.4, 2.0), tuple("b", "bolt", 25.4, 2.0));
    }

    @Test
    void everyPolygonOfAWktFileIsAShape() {
        String text = "MULTIPOLYGON(((0 0,2 0,0 2,0 0)),((5 5,9 5,5 9,5 5)))\n\"LINESTRING (0 0, 6 0, 0 6)\"\n";
        assertThat(reading.text("a.wkt", text)).extracting(Reading::area).containsExactly(2.0, 8.0, 18.0);
    }

    @Test
    void cocoMasksAreTracedAndCrowdsSkipped() {
        List<Shape> shapes = reading.text("a.json", """
                {"images": [{"id": 1, "width": 6, "height": 7}], "categories": [{"id": 2, "name": "nut"}],
                 "annotations": [
                  {"id": 1, "image_id": 1, "category_id": 2, "segmentation": {"size": [7, 6], "counts": [8, 4, 3, 4, 3, 4, 16]}},
                  {"id": 2, "image_id": 1, "category_id": 2, "segmentation": {"size": [7, 6], "counts": "843000="}},
                  {"id": 3, "image_id": 1, "category_id": 2, "iscrowd": 1, "segmentation": [[0, 0, 4, 0, 0, 4]]}]}
                """);
        assertThat(shapes)
                .extracting(Shape::label, Shape::frame, Reading::area)
                .containsExactly(tuple("nut", new Frame(6, 7), 6.0), tuple("nut", new Frame(6, 7), 6.0));
        assertThat(reading.warnings).singleElement().asString().contains("skipped 1 annotation");
    }

    @Test
    void labelMeCirclesAreReadAndLinesSkipped() {
        Shape disc = reading.one("a.json", """
                {"shapes": [{"label": "disc", "shape_type": "circle", "points": [[50, 50], [56, 58]]},
                            {"label": "mark", "shape_type": "line", "points": [[0, 0], [1, 1]]}]}
                """);
        assertThat(disc.label()).isEqualTo("disc");
        assertThat(area(disc)).isCloseTo(100 * Math.PI, within(0.1));
        assertThat(reading.warnings).singleElement().asString().contains("shape 2");
    }
}
