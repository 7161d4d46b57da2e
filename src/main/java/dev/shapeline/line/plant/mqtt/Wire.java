package dev.shapeline.line.plant.mqtt;

import java.util.concurrent.CompletableFuture;

/** One connection in one version of the protocol. Nothing here blocks. */
interface Wire {
    /** What this connection may do, by the broker's word and by trial. */
    record Terms(boolean five, boolean retains, boolean confirms) {
        @Override
        public String toString() {
            return (five ? "MQTT 5" : "MQTT 3.1.1")
                    + (retains ? "" : ", with no retained status")
                    + (confirms ? "" : ", with QoS 0");
        }
    }

    /** Is called on the network's thread, and must not block. */
    interface Listener {
        /** {@code stored} says that the broker has kept it as its topic's retained message. */
        void heard(String topic, byte[] payload, boolean stored);

        void lost(Throwable cause);
    }

    /** With no session, so that the broker keeps no contours for later. */
    CompletableFuture<?> connect(Message will);

    CompletableFuture<?> subscribeToContours(String topic);

    /** To a value that the broker retains. */
    CompletableFuture<?> subscribeToState(String topic);

    /** Fails unless the broker takes it. */
    CompletableFuture<?> publish(Message message);

    /** Ends the connection so that the will is published. */
    CompletableFuture<?> leave(Message will);

    Terms terms();

    /** How many messages the broker takes before it has confirmed any. */
    int window();
}
