/** One instance of the sorting service: its life cycle, its recovery, and the clients that it gives Kafka Streams. */
package dev.shapeline.line.service;
