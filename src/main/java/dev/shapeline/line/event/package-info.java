/** Events in Avro and in Confluent's wire format. */
package dev.shapeline.line.event;
