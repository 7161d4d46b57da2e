package dev.shapeline.line.plant.link;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.Given;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Settles what each part was given, from what the links have done with its result. A result may go out on several links,
 * and the one nearest to the belt counts. Times are in milliseconds since 1970. Safe on any thread.
 */
final class Handovers {
    /** From the one that is most surely the gate. */
    private static final List<String> LINKS = List.of("modbus", "opcua", "mqtt", "http", "decisions");

    private static final Set<String> PLCS = Set.of("modbus", "opcua");

    /**
     * Time for an acknowledgement to follow a result that was read at its deadline. The less an instance knows of a part,
     * the more of these it waits, so that an instance that knows more is the first to record it.
     */
    static final long GRACE_MS = Duration.ofSeconds(1).toMillis();

    /** The same where no link of this instance has a part to hand over. */
    static final long BRIEF_GRACE_MS = 300;

    /** A few hundred bytes each. Past this many, the oldest are settled early, and past twice as many forgotten. */
    private static final int MOST_OPEN = 30_000;

    private final List<String> links = new ArrayList<>();

    /** For each link, until when it is known to have had a PLC: for good once one has acknowledged, and else its last read. */
    private final Map<String, Long> heard = new HashMap<>();

    private final Map<Given.Key, Open> open = new LinkedHashMap<>();
    private final Map<Object, Long> requests = new HashMap<>();

    private static final class Open {
        final Given decided;

        @Nullable
        Given shown;

        @Nullable
        Given taken;

        @Nullable
        Given announced;

        boolean settled;

        Open(Given decided) {
            this.decided = decided;
        }
    }

    synchronized void use(String link) {
        links.add(link);
        links.sort(Comparator.comparingInt(Handovers::rank));
    }

    /** The link that hands out the result of every part, if there is one. HTTP answers only for what it is sent. */
    synchronized Optional<String> gate() {
        return links.stream().filter(link -> !link.equals("http")).findFirst();
    }

    /** A part's result has come from the sorting. */
    synchronized void decided(Given part) {
        opened(part);
    }

    /** A PLC has read it, and may read it again. */
    synchronized void shown(Given part) {
        heard.merge(requireNonNull(part.link()), part.givenAt(), Math::max);
        opened(part).shown = part;
    }

    /** It has been sent to a subscriber, who acknowledges nothing and may only be keeping records. */
    synchronized void announced(Given part) {
        opened(part).announced = part;
    }

    /** The other side of its link has it. */
    synchronized void taken(Given part) {
        heard.put(requireNonNull(part.link()), Long.MAX_VALUE);
        Open one = opened(part);
        if (one.taken == null || (!isPlc(one.taken) && rank(part.link()) < rank(one.taken.link()))) {
            one.taken = part;
        }
    }

    private Open opened(Given part) {
        if (open.size() > 2 * MOST_OPEN) {
            open.remove(open.keySet().iterator().next());
        }
        return open.computeIfAbsent(part.key(), key -> new Open(part));
    }

    /** A request has begun whose reply may hand over any part that is decided before the returned action is run. */
    synchronized Runnable asking(long now) {
        Object request = new Object();
        requests.put(request, now);
        return () -> answered(request);
    }

    private synchronized void answered(Object request) {
        requests.remove(request);
    }

    /** The parts that can be recorded by now, each once. With {@code all} none is waited for any longer. */
    synchronized List<Given> settle(long now, boolean all) {
        List<Given> settled = new ArrayList<>();
        long asked = requests.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
        int surplus = all ? open.size() : open.size() - MOST_OPEN;
        for (Open one : open.values()) {
            boolean atOnce = surplus-- > 0;
            Given given = one.settled ? null : given(one, now, atOnce, asked);
            if (given != null) {
                one.settled = true;
                settled.add(given);
            }
        }
        return settled;
    }

    private @Nullable Given given(Open one, long now, boolean atOnce, long asked) {
        Given decided = one.decided;
        Given taken = one.taken;
        if (taken != null && isPlc(taken)) {
            return taken;
        }
        // No link makes a bin of a 0, so there is nothing to wait for.
        boolean hopeless = decided.bin() == 0 && decided.reason() != Given.Reason.LATE;
        long graces = atOnce || hopeless
                ? Long.MAX_VALUE
                : Math.floorDiv(now - Math.max(decided.expiresAt(), decided.givenAt()), GRACE_MS);
        Given announced = one.announced;
        if (announced != null) {
            List<String> others = links.stream()
                    .filter(link -> PLCS.contains(link) && !link.equals(announced.link()))
                    .toList();
            if (others.stream().noneMatch(link -> hadPlc(link, decided))) {
                return others.isEmpty() || graces >= 3 ? announced : null;
            }
        }
        if (one.shown != null) {
            return graces >= 1 ? one.shown : null;
        }
        Optional<String> plc =
                links.stream().filter(link -> hadPlc(link, decided)).findFirst();
        if (plc.isPresent()) {
            return graces >= 2 ? decided.unreadBy(plc.get(), now) : null;
        }
        if (!links.isEmpty() && PLCS.contains(links.get(0)) && graces < 3) {
            return null;
        }
        if (links.contains("mqtt")) {
            return taken != null && "mqtt".equals(taken.link())
                    ? taken
                    : graces >= 3 ? decided.unreadBy("mqtt", now) : null;
        }
        if (taken != null && "http".equals(taken.link())) {
            return taken;
        }
        if (!atOnce && (asked <= decided.givenAt() || now - decided.givenAt() < BRIEF_GRACE_MS)) {
            return null;
        }
        Optional<String> gate = gate();
        return taken != null
                ? taken
                : gate.isEmpty() ? decided : graces >= 3 ? decided.unreadBy(gate.get(), now) : null;
    }

    /** Someone who only looked before a part was decided is not its gate. */
    private boolean hadPlc(String link, Given decided) {
        return PLCS.contains(link) && heard.getOrDefault(link, Long.MIN_VALUE) >= decided.givenAt();
    }

    /** The part has a record, of whichever instance. */
    synchronized void recorded(Given.Key part) {
        open.remove(part);
    }

    /** The records of these may not have been written. */
    synchronized void unsettle(Collection<Given> parts) {
        parts.forEach(part -> Optional.ofNullable(open.get(part.key())).ifPresent(one -> one.settled = false));
    }

    private static boolean isPlc(Given part) {
        return PLCS.contains(requireNonNull(part.link()));
    }

    private static int rank(@Nullable String link) {
        return LINKS.indexOf(requireNonNull(link));
    }
}
