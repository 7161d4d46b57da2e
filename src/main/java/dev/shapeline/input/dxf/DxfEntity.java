package dev.shapeline.input.dxf;

import dev.shapeline.input.dxf.DxfTags.Tag;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.table.Decimals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tags from one group code 0 to the next. */
final class DxfEntity {
    final String type;
    final long line;
    final List<Tag> tags = new ArrayList<>();

    /** The entities of a BLOCK, or the vertices of a POLYLINE. */
    final List<DxfEntity> children = new ArrayList<>();

    private final InputFile source;

    DxfEntity(InputFile source, String type, long line) {
        this.source = source;
        this.type = type;
        this.line = line;
    }

    String text(int code, String fallback) {
        Tag tag = first(code);
        return tag == null ? fallback : tag.value();
    }

    double number(int code, double fallback) {
        Tag tag = first(code);
        return tag == null ? fallback : parse(tag);
    }

    double number(int code) {
        Tag tag = first(code);
        if (tag == null) {
            throw error("lacks group code " + code);
        }
        return parse(tag);
    }

    double[] numbers(int code) {
        return tags.stream()
                .filter(tag -> tag.code() == code)
                .mapToDouble(this::parse)
                .toArray();
    }

    /** Whether any of these bits is set in group code 70. */
    boolean flag(int bits) {
        return ((int) number(70, 0) & bits) != 0;
    }

    /** Some exporters write the decimal comma of their locale. */
    double parse(Tag tag) {
        String text = tag.value().replace(',', '.');
        if (!Decimals.isPlain(text)) {
            throw source.error(tag.line(), InputFile.quote(tag.value()) + " is not a number");
        }
        return Double.parseDouble(text);
    }

    InputException error(String cause) {
        return source.error(line, "the " + type + " " + cause);
    }

    private @Nullable Tag first(int code) {
        for (Tag tag : tags) {
            if (tag.code() == code) {
                return tag;
            }
        }
        return null;
    }
}
