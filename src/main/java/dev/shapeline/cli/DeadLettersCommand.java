package dev.shapeline.cli;

import dev.shapeline.line.client.DeadLetters;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.kafka.Cluster;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dead-letters",
        description = "See and resend the records that got no answer.",
        subcommands = {DeadLettersCommand.Letters.class, DeadLettersCommand.Resend.class})
final class DeadLettersCommand {
    @Command(name = "list", description = "List the dead letters, oldest first.")
    static final class Letters implements Runnable {
        @Mixin
        private ClusterOptions line;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            Listing listing = new Listing(output.format(), "place", "time", "id", "bytes", "cause", "reason");
            try (Cluster cluster = line.connect()) {
                long foreign = new DeadLetters(cluster).read(stored -> {
                    DeadLetter letter = stored.letter();
                    ByteBuffer value = letter.value();
                    listing.add(
                            letter.source().place(),
                            Instant.ofEpochMilli(CarriedHeaders.contourTimestamp(stored.record()))
                                    .truncatedTo(ChronoUnit.SECONDS)
                                    .toString(),
                            letter.id(),
                            value == null ? null : value.remaining(),
                            letter.cause(),
                            letter.reason());
                });
                if (foreign > 0) {
                    Messages.warn(foreign + " records of " + cluster.topics().deadLetters() + " are not dead letters");
                }
            }
            listing.print();
        }
    }

    @Command(name = "resend", description = "Publish dead letters' records to the contour topic again, as they were.")
    static final class Resend implements Runnable {
        @Parameters(paramLabel = "PLACE", description = "PARTITION@OFFSET, as 'list' shows it.")
        private Set<String> places = new TreeSet<>();

        @Option(names = "--all", description = "Every dead letter, including those resent before.")
        private boolean all;

        @Mixin
        private ClusterOptions line;

        @Override
        public void run() {
            if (all == !places.isEmpty()) {
                throw new IllegalArgumentException("name either each PLACE to resend, or --all");
            }
            try (Cluster cluster = line.connect()) {
                DeadLetters letters = new DeadLetters(cluster);
                Set<String> missing = new TreeSet<>(places);
                AtomicLong truncated = new AtomicLong();
                letters.read(stored -> {
                    if (stored.letter().truncated()) {
                        truncated.incrementAndGet();
                    } else {
                        missing.remove(stored.letter().source().place());
                    }
                });
                if (!missing.isEmpty()) {
                    throw new IllegalArgumentException(
                            "no whole dead letter is from " + String.join(", ", missing) + ", so nothing was resent");
                }
                if (all && truncated.get() > 0) {
                    Messages.warn(truncated + " were over the size limit, and cannot be resent");
                }
                long count = letters.resend(
                        letter -> all || places.contains(letter.source().place()));
                System.out.println("Resent " + count + " to " + cluster.topics().contours());
            }
        }
    }
}
