package dev.shapeline.core.teach;

import java.util.Collection;
import java.util.stream.Collectors;

/** Lists of ids and labels in a sentence. */
final class Names {
    private static final int FEW = 10;

    /** More than a line has products, and few enough for a terminal and a page to show. */
    private static final int MOST = 2_000;

    private Names() {}

    /** Where an example is enough. */
    static String some(Collection<String> names) {
        return of(names, FEW);
    }

    /** Where each one matters. */
    static String all(Collection<String> names) {
        return of(names, MOST);
    }

    static String of(Collection<String> names, int most) {
        return names.stream().limit(most).collect(Collectors.joining(", "))
                + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
    }
}
