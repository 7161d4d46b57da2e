package dev.shapeline.core.gallery;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.Model;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything taught at one moment. Entries have distinct ids and are held in the order of them, so that breaking a tie
 * by position breaks it by id.
 */
public record Gallery(List<Specimen> entries, @Nullable Model model) {
    public static final Gallery EMPTY = new Gallery(List.of(), null);

    public Gallery {
        entries = entries.stream().sorted(Comparator.comparing(Specimen::id)).toList();
    }
}
