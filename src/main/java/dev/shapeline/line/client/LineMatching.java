package dev.shapeline.line.client;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.errors.GroupAuthorizationException;

/** How a line matches, as those who do not sort on it can find out. */
public final class LineMatching {
    /** How an instance's consumers end their client ids: with the time of its start, and its settings with commas for spaces. */
    public static final Pattern INTRODUCTION = Pattern.compile(",since=(\\d{1,18}),(.+)$");

    private LineMatching() {}

    /** The settings of its running instances. Where none runs or none may be asked, those of this process. */
    public static MatchSettings of(Cluster cluster) {
        return running(cluster).orElseGet(() -> cluster.settings().matching(Map.of()));
    }

    /** The settings of its running instances, if any runs and may be asked. */
    public static Optional<MatchSettings> running(Cluster cluster) {
        try {
            for (MemberDescription member : cluster.members(cluster.settings().group())) {
                Matcher said = INTRODUCTION.matcher(member.clientId());
                if (said.find()) {
                    return Optional.of(MatchSettings.parse(said.group(2).replace(',', ' ')));
                }
            }
        } catch (ClusterException e) {
            if (!e.isFor(GroupAuthorizationException.class)) {
                throw e;
            }
        }
        return Optional.empty();
    }
}
