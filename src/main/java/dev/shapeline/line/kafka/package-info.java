/** The cluster of one line: its clients, its topics, and the loop that reads them. */
package dev.shapeline.line.kafka;
