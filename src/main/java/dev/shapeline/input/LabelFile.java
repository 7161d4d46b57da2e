package dev.shapeline.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.shapeline.input.json.Json;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.table.Delimiter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the true label of each id: from JSON lines, or from a table with the columns {@code id} and {@code label}. */
public final class LabelFile {
    private static final int MOST_LINES = 2_000_000;
    private static final int MOST_TITLE_LINES = 20;
    private static final ObjectReader JSON =
            new ObjectMapper(Json.FACTORY.copy()).reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final InputFile source;
    /** Ids come from file names, whose accents macOS and Windows write in different normal forms. */
    private final Map<String, String> labels = new TreeMap<>(Comparator.comparing(InputFile::composed));

    private final Map<String, String> sharedLabels = new HashMap<>();

    private LabelFile(InputFile source) {
        this.source = source;
    }

    /**
     * The labels by id. A row with no label is left out.
     *
     * @throws InputException when the file cannot be read, labels nothing, or gives one id two labels
     */
    public static Map<String, String> read(Path path) {
        LabelFile file = new LabelFile(new InputFile(path, false, null));
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = file.source.isCompressed() ? new GZIPInputStream(raw) : raw) {
            file.read(new Lines(file.source, in));
        } catch (NoSuchFileException e) {
            throw file.source.error("no such file");
        } catch (IOException e) {
            throw file.source.error("cannot be read: " + e.getMessage());
        }
        if (file.labels.isEmpty()) {
            throw file.source.error("no line has both an id and a label");
        }
        return file.labels;
    }

    private void read(Lines lines) throws IOException {
        Header header = null;
        long title = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            long number = lines.number();
            if (number > MOST_LINES) {
                throw source.error("has more than " + MOST_LINES + " lines");
            }
            if (line.isBlank() || (number == 1 && line.startsWith("sep="))) {
                continue;
            }
            if (header != null) {
                if (line.chars().filter(c -> c == '"').count() % 2 != 0 && line.matches("(.*[,;|\\t])? *\"[^\"]*")) {
                    throw source.error(number, "a quote is not closed on this line");
                }
                List<String> cells = header.delimiter().split(line);
                put(number, cell(cells, header.id()), cell(cells, header.label()));
            } else if (title == 0 && line.stripLeading().startsWith("{")) {
                record(number, line);
            } else {
                header = header(line.toLowerCase(Locale.ROOT));
                title = title == 0 ? number : title;
                if (header == null && number > title + MOST_TITLE_LINES) {
                    break;
                }
            }
        }
        if (header == null && title > 0) {
            throw source.error(title, "expected a heading with the columns id and label, here or below a title");
        }
    }

    private record Header(Delimiter delimiter, int id, int label) {}

    private static @Nullable Header header(String line) {
        return Delimiter.of(List.of(line), names -> names.contains("id") && names.contains("label") ? 1 : 0)
                .filter(delimiter -> delimiter.mark() != ' ')
                .map(delimiter -> new Header(
                        delimiter,
                        delimiter.split(line).indexOf("id"),
                        delimiter.split(line).indexOf("label")))
                .orElse(null);
    }

    private static String cell(List<String> cells, int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    private void record(long number, String line) {
        try {
            JsonNode node = JSON.readTree(line);
            put(number, node.path("id").asText(""), node.path("label").asText(""));
        } catch (JsonProcessingException e) {
            throw source.error(number, Json.cause(e));
        }
    }

    private void put(long number, String id, String label) {
        if (label.isEmpty()) {
            return;
        }
        if (id.isEmpty()) {
            throw source.error(number, "the label " + InputFile.quote(label) + " has no id");
        }
        String place = source.place(number);
        String shared =
                sharedLabels.computeIfAbsent(label, name -> InputFile.label(InputFile.checkedName(place, name)));
        String earlier = labels.put(InputFile.checkedName(place, id), shared);
        if (earlier != null && !earlier.equals(shared)) {
            throw source.error(number, InputFile.quote(id) + " is already labelled " + InputFile.quote(earlier));
        }
    }
}
