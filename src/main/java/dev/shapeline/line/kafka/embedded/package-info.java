/** A broker and a registry inside this process. */
package dev.shapeline.line.kafka.embedded;
