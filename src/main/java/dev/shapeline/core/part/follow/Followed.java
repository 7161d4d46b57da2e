package dev.shapeline.core.part.follow;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;

/**
 * The one decision on a followed part.
 *
 * @param answer that of one view, with the measures of all
 * @param capture of the frame that decided, with the part's running number as its trigger
 * @param source a contour that no other decision names, unless a heap was seen in fewer frames than it has members
 */
public record Followed(Answer answer, Capture capture, Part part, Part.Seen source) {}
