package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GrowingFileTest {
    private static final String TEXT = "\uFEFFone\r\n\r\n\u010A\u0A0A two\nthree\n  \nfour";

    @Property(tries = 100, seed = "1")
    void everyLineComesOnceAndWholeWhereverTheWritesEnd(
            @ForAll @IntRange(max = 2) int encoding, @ForAll List<@IntRange(max = 9) Integer> writes)
            throws IOException {
        byte[] bytes = TEXT.getBytes(
                Charset.forName(List.of("UTF-8", "UTF-16LE", "UTF-16BE").get(encoding)));
        Path path = Files.write(Files.createTempFile("shapeline", ".jsonl"), bytes);
        try {
            GrowingFile file = new GrowingFile();
            Map<Integer, String> read = new TreeMap<>();
            int size = 0;
            for (int count : writes) {
                size = Math.min(bytes.length, size + count);
                file.read(path, size, count % 2 == 0).stream()
                        .filter(GrowingFile.Line::ended)
                        .forEach(line -> assertThat(read.put(line.index(), line.number() + line.text()))
                                .isNull());
            }
            file.read(path, bytes.length, true).forEach(line -> read.put(line.index(), line.number() + line.text()));

            assertThat(read.values()).containsExactly("1one", "3\u010A\u0A0A two", "4three", "6four");
            CRC32 sum = new CRC32();
            sum.update(bytes);
            assertThat(file.checksum()).isEqualTo(sum.getValue());
            assertThat(file.isContinuedBy(path)).isTrue();
            bytes[7]++;
            assertThat(file.isContinuedBy(Files.write(path, bytes))).isFalse();
        } finally {
            Files.delete(path);
        }
    }
}
