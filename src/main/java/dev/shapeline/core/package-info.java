/** The method, with no Kafka, Avro, HTTP or command line. */
package dev.shapeline.core;
