/** Changes to a gallery: what may be planned, the rules of teaching, and the one review of them all. No Kafka. */
package dev.shapeline.core.teach;
