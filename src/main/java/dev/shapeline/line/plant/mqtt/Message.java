package dev.shapeline.line.plant.mqtt;

/**
 * A message to publish, in either version of the protocol.
 *
 * @param expirySeconds how long the broker may keep it, or 0 for ever. MQTT 3.1.1 cannot say that
 */
record Message(String topic, String text, boolean json, boolean retain, long expirySeconds) {}
