/** Shape records in from an MQTT broker, and decisions, alerts and the status out to it. */
package dev.shapeline.line.plant.mqtt;
