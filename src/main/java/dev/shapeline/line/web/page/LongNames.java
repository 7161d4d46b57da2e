package dev.shapeline.line.web.page;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.render.svg.Markup;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts long labels and ids in the middle, wherever a preview says them. Two that would then read alike stay whole. */
final class LongNames {
    private static final int LONGEST = 60;

    /** The longest first, since an id may hold its label. */
    private final List<String> names;

    LongNames(Stream<Shape> entries) {
        names = entries
                .flatMap(entry -> Stream.of(entry.id(), entry.labelOrId()))
                .filter(name -> name.length() > LONGEST)
                .distinct()
                .collect(Collectors.groupingBy(name -> Markup.name(name, LONGEST)))
                .values()
                .stream()
                .filter(alike -> alike.size() == 1)
                .flatMap(List::stream)
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    String in(String text) {
        String brief = text;
        for (String name : names) {
            brief = brief.replace(name, Markup.name(name, LONGEST));
        }
        return brief;
    }
}
