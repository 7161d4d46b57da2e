package dev.shapeline.core.match.rigid;

import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.descriptor.Specimen;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The {@code parts} profile: descriptors shortlist, and a geometric fit over outline and holes decides. */
public final class RigidIndex implements Index {
    private final RigidEntry.Templates templates;
    private final List<RigidEntry> entries;
    private final Shortlist shortlist;
    private final boolean oneLabel;

    public RigidIndex(Gallery gallery) {
        this(gallery, List.of(), new RigidEntry.Templates());
    }

    private RigidIndex(Gallery gallery, List<RigidEntry> earlier, RigidEntry.Templates templates) {
        this.templates = templates;
        IdentityHashMap<Specimen, RigidEntry> known = new IdentityHashMap<>(earlier.size());
        earlier.forEach(entry -> known.put(entry.specimen, entry));
        entries = gallery.entries().parallelStream()
                .map(specimen ->
                        Objects.requireNonNullElseGet(known.get(specimen), () -> new RigidEntry(specimen, templates)))
                .toList();
        shortlist = new Shortlist(entries, gallery.model());
        oneLabel = entries.stream()
                .allMatch(entry -> entry.label().equals(entries.get(0).label()));
    }

    @Override
    public Index reindex(Gallery gallery) {
        return new RigidIndex(gallery, entries, templates);
    }

    @Override
    public Answer match(Specimen query, int top) {
        EntrySearch search = new EntrySearch(new Workpiece(query), shortlist);
        return answer(search, Decision.of(search.run()), top);
    }

    /** Decides by fitting every entry: slow, and the reference that the shortlist is measured against. */
    public Answer matchExhaustively(Specimen query, int top) {
        EntrySearch search = new EntrySearch(new Workpiece(query), shortlist);
        return answer(search, Decision.of(search.runExhaustively()), top);
    }

    private Answer answer(EntrySearch search, Decision decision, int top) {
        Inspection first = decision.first();
        List<Candidate> candidates = new ArrayList<>(List.of(candidate(first, first)));
        Candidate runnerUp = null;
        for (Inspection trial : search.padded(top, oneLabel ? null : first.entry.label())) {
            if (candidates.size() < top && !trial.entry.equals(first.entry)) {
                candidates.add(candidate(trial, first));
            }
            if (runnerUp == null && !trial.entry.label().equals(first.entry.label())) {
                runnerUp = candidate(trial, first);
            }
        }
        return new Answer(
                first.query.specimen.id(),
                decision.verdict(),
                decision.label(),
                decision.reason(),
                candidates,
                runnerUp,
                Placement.of(first));
    }

    /** The entry that decided comes first for its tolerance or its hand, so no later one is shown as nearer. */
    private static Candidate candidate(Inspection trial, Inspection first) {
        double distance = Math.max(trial.distance, first.distance) / trial.query.boundary.diameter();
        return new Candidate(trial.entry.specimen.id(), trial.entry.label(), distance);
    }
}
