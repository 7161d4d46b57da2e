package dev.shapeline.core.part.follow;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The places on the glass at which something stays while parts go by. */
final class Specks {
    private static final int MOST = 32;

    /** A speck is taken to be wiped off when so many parts have been decided without a sign of it. */
    private static final int PARTS_UNTIL_CLEAN = 100;

    private List<Speck> specks = new ArrayList<>();

    /** {@code certain}: false while only one view of one part has shown it. */
    private record Speck(Shift at, double radius, long lastPart, boolean certain) {}

    /** How far from a speck's middle its flaws are found: it is as large as what a tracer drops for dust, or a little more. */
    static double radius(Field field) {
        return Math.max(8, field.diagonal() / 80);
    }

    boolean cover(Shift place) {
        return specks.stream().anyMatch(speck -> speck.certain && speck.at.distance(place) <= speck.radius);
    }

    boolean within(Field box) {
        return specks.stream()
                .anyMatch(one -> box.meets(new Field(one.at.x(), one.at.y(), one.at.x(), one.at.y()), one.radius));
    }

    /** A sign on a later part makes it certain. {@code parts}: how many have been decided. */
    void note(Shift at, double radius, boolean certain, long parts) {
        for (int i = 0; i < specks.size(); i++) {
            Speck known = specks.get(i);
            if (known.at.distance(at) <= known.radius) {
                specks.set(
                        i,
                        new Speck(
                                known.at,
                                Math.max(radius, known.radius),
                                parts,
                                certain || known.certain || known.lastPart < parts));
                return;
            }
        }
        if (specks.size() < MOST) {
            specks.add(new Speck(at, radius, parts, certain));
        }
    }

    void age(long parts) {
        specks.removeIf(speck -> parts - speck.lastPart > (speck.certain ? PARTS_UNTIL_CLEAN : PARTS_UNTIL_CLEAN / 5));
    }

    List<String> troubles() {
        return specks.stream()
                .filter(Speck::certain)
                .map(speck -> String.format(
                        Locale.ROOT,
                        "a speck at pixel (%.0f, %.0f) stays while the parts move: clean the glass",
                        speck.at.x(),
                        speck.at.y()))
                .toList();
    }
}
