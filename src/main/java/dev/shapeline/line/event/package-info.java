/** Events in Avro and in Confluent's wire format, and the registry's client. */
package dev.shapeline.line.event;
