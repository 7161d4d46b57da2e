package dev.shapeline.rigid;

import dev.shapeline.answer.Answer;
import dev.shapeline.answer.Candidate;
import dev.shapeline.gallery.Gallery;
import dev.shapeline.gallery.Index;
import dev.shapeline.gallery.Specimen;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The {@code parts} profile: descriptors shortlist, and a geometric fit over outline and holes decides. */
public final class RigidIndex implements Index {
    private final Entry.Templates templates;
    private final List<Entry> entries;
    private final Shortlist shortlist;
    private final boolean oneLabel;

    public RigidIndex(Gallery gallery) {
        this(gallery, List.of(), new Entry.Templates());
    }

    private RigidIndex(Gallery gallery, List<Entry> earlier, Entry.Templates templates) {
        this.templates = templates;
        IdentityHashMap<Specimen, Entry> known = new IdentityHashMap<>(earlier.size());
        earlier.forEach(entry -> known.put(entry.specimen, entry));
        entries = gallery.entries().parallelStream()
                .map(specimen ->
                        Objects.requireNonNullElseGet(known.get(specimen), () -> new Entry(specimen, templates)))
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
        Search search = new Search(new Subject(query), shortlist);
        return answer(search, Decision.of(search.run()), top);
    }

    /** Decides by fitting every entry: slow, and the reference that the shortlist is measured against. */
    public Answer matchExhaustively(Specimen query, int top) {
        Search search = new Search(new Subject(query), shortlist);
        return answer(search, Decision.of(search.runExhaustively()), top);
    }

    private Answer answer(Search search, Decision decision, int top) {
        Trial first = decision.first();
        List<Candidate> candidates = new ArrayList<>(List.of(candidate(first, first)));
        Candidate runnerUp = null;
        for (Trial trial : search.padded(top, oneLabel ? null : first.entry.label())) {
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
    private static Candidate candidate(Trial trial, Trial first) {
        double distance = Math.max(trial.distance, first.distance) / trial.query.boundary.diameter();
        return new Candidate(trial.entry.specimen.id(), trial.entry.label(), distance);
    }
}
