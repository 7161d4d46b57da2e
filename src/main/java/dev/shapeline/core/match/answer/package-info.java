/** What the pipeline says of a part. */
package dev.shapeline.core.match.answer;
