package dev.shapeline.study.evaluate;

import java.util.List;
import java.util.Map;

/** What a protocol measured. */
public sealed interface Results permits Score, Retrieval, Repeatability {
    /** How many answers were scored. */
    long queries();

    /** The figures that the protocol has, in their natural order. */
    Map<Figure, Rate> rates();

    /** What a reader must know to trust the figures. */
    List<String> notes();

    WorstCases worst();
}
