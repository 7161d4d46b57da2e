/** Settings, topics and clients of one line. */
package dev.shapeline.line.kafka;
