package dev.shapeline.core.part;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Capture;

/**
 * The decision on a station's part.
 *
 * @param capture with the part's trigger and the station's first camera
 * @param source the view that came first, which no other decision has
 * @param time from which its deadline counts
 */
public record Joined(Answer answer, Capture capture, Part part, Part.Seen source, long time) {}
