package dev.shapeline.input.dxf;

import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.dxf.DxfTags.Tag;
import dev.shapeline.input.source.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sections of a DXF file that bear on its outlines. Names are compared without regard to case, as CAD does. */
final class DxfDocument {
    /** Millimetres by the value of $INSUNITS, from inches to decimetres. */
    private static final double[] UNITS = {
        25.4, 304.8, 1_609_344, 1, 10, 1000, 1e6, 25.4e-6, 0.0254, 914.4, 1e-7, 1e-6, 1e-3, 100
    };

    private static final List<String> UNIT_NAMES = List.of(
            "inches",
            "feet",
            "miles",
            "millimetres",
            "centimetres",
            "metres",
            "kilometres",
            "microinches",
            "mils",
            "yards",
            "angstroms",
            "nanometres",
            "microns",
            "decimetres");
    private static final int INCHES = 1;
    private static final int HANDLE = 5;
    private static final int SUBCLASS = 100;
    private static final int TRUE_COLOUR = 420;

    /** Refuses a file that is past the limits before any of it is held. */
    private static final class Census implements Consumer<Tag> {
        private final InputFile source;
        private String type = "";
        private boolean drawn;
        private long elements;
        private long points;

        Census(InputFile source) {
            this.source = source;
        }

        @Override
        public void accept(Tag tag) {
            if (tag.code() == 0) {
                type = tag.value().toUpperCase(Locale.ROOT);
                elements += drawn && !type.equals("VERTEX") && !type.contains("END") ? 1 : 0;
            } else if (tag.code() == 2 && type.equals("SECTION")) {
                drawn = tag.value().equalsIgnoreCase("ENTITIES") || tag.value().equalsIgnoreCase("BLOCKS");
            } else if (tag.code() == 10 && (type.equals("VERTEX") || type.equals("LWPOLYLINE"))) {
                points++;
            }
            Drawing.requireWithinLimits(source, tag.line(), elements, points);
        }
    }

    final List<DxfEntity> entities = new ArrayList<>();
    final Map<String, DxfEntity> blocks = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, DxfEntity> layers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, DxfEntity> lineTypes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final InputFile source;
    private DxfEntity current;
    private String section = "";
    private List<DxfEntity> owner = entities;
    private int unit;
    private boolean metric;

    DxfDocument(InputFile source, byte[] file) throws IOException {
        this.source = source;
        this.current = new DxfEntity(source, "", 0);
        DxfTags.read(source, file, new Census(source));
        DxfTags.read(source, file, this::take);
        file(current);
        if (!section.isEmpty()) {
            throw source.error(current.line, "the file is cut short: its " + section + " section does not end");
        }
    }

    /** Null for a drawing without units. */
    @Nullable
    Double mmPerUnit() {
        return unit >= 1 && unit <= UNITS.length ? UNITS[unit - 1] : null;
    }

    /** Of a drawing that has a unit. */
    String unitName() {
        return UNIT_NAMES.get(unit - 1);
    }

    /** Whether the unit is the inch although $MEASUREMENT says metric. */
    boolean contradictsItsUnit() {
        return metric && unit == INCHES;
    }

    private void take(Tag tag) {
        if (tag.code() == 0) {
            file(current);
            current = new DxfEntity(source, tag.value().toUpperCase(Locale.ROOT), tag.line());
        } else if ((tag.code() < 310 && tag.code() != HANDLE && tag.code() != SUBCLASS) || tag.code() == TRUE_COLOUR) {
            current.tags.add(tag);
        }
    }

    private void file(DxfEntity entity) {
        switch (entity.type) {
            case "SECTION" -> {
                section = entity.text(2, "unnamed").toUpperCase(Locale.ROOT);
                owner = entities;
                readUnits(entity);
            }
            case "ENDSEC" -> section = "";
            case "LAYER" -> layers.put(entity.text(2, ""), entity);
            case "LTYPE" -> lineTypes.put(entity.text(2, ""), entity);
            case "BLOCK" -> {
                blocks.put(entity.text(2, ""), entity);
                owner = entity.children;
            }
            case "VERTEX" -> {
                if (owner.isEmpty() || !owner.get(owner.size() - 1).type.equals("POLYLINE")) {
                    throw entity.error("belongs to no POLYLINE");
                }
                owner.get(owner.size() - 1).children.add(entity);
            }
            default -> {
                if (section.equals("ENTITIES") || section.equals("BLOCKS")) {
                    owner.add(entity);
                }
            }
        }
    }

    private void readUnits(DxfEntity header) {
        for (int i = 1; i < header.tags.size(); i++) {
            if (header.tags.get(i - 1).value().equalsIgnoreCase("$INSUNITS")) {
                unit = (int) header.parse(header.tags.get(i));
            } else if (header.tags.get(i - 1).value().equalsIgnoreCase("$MEASUREMENT")) {
                metric = header.tags.get(i).value().equals("1");
            }
        }
    }
}
