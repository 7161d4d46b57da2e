package com.example.packing;

import dev.shapeline.api.Line;
import dev.shapeline.api.LineClient;
import dev.shapeline.api.LineException;
import dev.shapeline.api.Outline;
import java.time.Duration;

/** A client that sends a part and waits for its bin. Its arguments are the addresses of a line that it may teach. */
public final class Gate {
    private Gate() {}

    public static void main(String[] arguments) {
        try (LineClient client = LineClient.connect(Line.at(arguments[0], arguments[1], Duration.ofSeconds(5)))) {
            client.apply(Catalogue.TEACH).warnings().forEach(System.err::println);
            client.follow(decision -> System.out.println("on the line: " + decision));
            System.out.println("the hook goes to bin " + binFor(client, Catalogue.HOOK));
            System.out.println("the broken one goes to bin " + binFor(client, Catalogue.BROKEN));
        }
    }

    /** A part without a decision is turned away too. */
    static int binFor(LineClient client, Outline part) {
        try {
            return client.sort(part).bin();
        } catch (LineException e) {
            System.err.println(e.getMessage());
            return 0;
        }
    }
}
