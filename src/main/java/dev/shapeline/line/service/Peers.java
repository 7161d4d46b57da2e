package dev.shapeline.line.service;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.kafka.Cluster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import org.apache.kafka.clients.admin.MemberDescription;

/**
 * The other instances of a line. Each puts its matching settings in the client id of its consumers, so the group's
 * members say how the line matches, for just as long as anyone sorts on it.
 */
final class Peers {

    private final Cluster cluster;
    private final Member self;

    private record Member(long since, String settings) {
        static final Comparator<Member> SENIORITY =
                Comparator.comparingLong(Member::since).thenComparing(Member::settings);
    }

    Peers(Cluster cluster, MatchSettings matching) {
        this.cluster = cluster;
        this.self = new Member(System.currentTimeMillis(), matching.text().replace(' ', ','));
    }

    /** A consumer's configuration, with this instance's settings in it. */
    Map<String, Object> introduced(Map<String, Object> config) {
        Map<String, Object> introduced = new HashMap<>(config);
        introduced.put("client.id", config.get("client.id") + ",since=" + self.since() + "," + self.settings());
        return introduced;
    }

    /** Describes an instance that matches otherwise, if the group has one. */
    Optional<String> rival() {
        return rival(other -> true);
    }

    /** The same, of those that were there first. When two that differ join at once, just one of them finds the other. */
    Optional<String> seniorRival() {
        return rival(other -> Member.SENIORITY.compare(other, self) < 0);
    }

    private Optional<String> rival(Predicate<Member> counts) {
        for (MemberDescription member : cluster.members(StreamsSettings.group(cluster.settings()))) {
            Matcher said = LineMatching.INTRODUCTION.matcher(member.clientId());
            if (said.find()
                    && !said.group(2).equals(self.settings())
                    && counts.test(new Member(Long.parseLong(said.group(1)), said.group(2)))) {
                return Optional.of(
                        "the line is being sorted with other matching settings: the instance at %s has %s, and this one has %s. To change them, stop every instance first"
                                .formatted(
                                        member.host().replaceFirst("^/", ""),
                                        only(said.group(2), self.settings()),
                                        only(self.settings(), said.group(2))));
            }
        }
        return Optional.empty();
    }

    private static String only(String settings, String without) {
        List<String> pairs = new ArrayList<>(List.of(settings.split(",", -1)));
        pairs.removeAll(List.of(without.split(",", -1)));
        return pairs.isEmpty() ? "the default" : String.join(" ", pairs);
    }
}
