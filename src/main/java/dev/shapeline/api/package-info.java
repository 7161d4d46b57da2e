/**
 * Shapeline for Java programs. Only this package stays compatible between releases.
 *
 * <table>
 *   <caption>Where to begin</caption>
 *   <tr><th>To<th>Use
 *   <tr><td>Match outlines and photos in your own process, with no Kafka<td>{@link dev.shapeline.api.ShapeMatcher}
 *   <tr><td>Send parts to a line, teach it, and act on its decisions<td>{@link dev.shapeline.api.LineClient}
 *   <tr><td>Read and write its topics with Kafka's own clients<td>{@link dev.shapeline.api.EventTopic}
 *   <tr><td>Sort, or go on from the decisions, in your Kafka Streams application<td>{@link dev.shapeline.api.LineStreams}
 *   <tr><td>Test any of that without a broker<td>{@link dev.shapeline.api.LineTestKit}
 * </table>
 *
 * <p>An {@link dev.shapeline.api.Answer} says what was found, and a {@link dev.shapeline.api.Decision} what a gate is to
 * do. Only a decision has a bin.
 *
 * <p>No method takes or returns null. A method named {@code with...} returns a changed copy. Bad input, and a change that
 * is refused, throw {@link java.lang.IllegalArgumentException}. A line that cannot be reached throws
 * {@link dev.shapeline.api.LineException}.
 */
package dev.shapeline.api;
