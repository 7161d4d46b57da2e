package dev.shapeline.line.watch.unknown;

import dev.shapeline.core.shape.Shape;
import java.util.List;

/**
 * The entry that teaches a group.
 *
 * @param warnings what whoever teaches it should know
 */
public record GroupEntry(Shape entry, List<String> warnings) {}
