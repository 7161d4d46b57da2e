package dev.shapeline.line.web.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The last few parts. Adding takes no lock, and a reader never delays it. */
final class RecentParts {
    private final AtomicLong added = new AtomicLong();
    private final AtomicReferenceArray<RecentPart> slots;

    RecentParts(int capacity) {
        slots = new AtomicReferenceArray<>(capacity);
    }

    void add(RecentPart part) {
        slots.set((int) (added.getAndIncrement() % slots.length()), part);
    }

    List<RecentPart> newestFirst() {
        List<RecentPart> held = new ArrayList<>();
        for (int i = 0; i < slots.length(); i++) {
            RecentPart part = slots.get(i);
            if (part != null) {
                held.add(part);
            }
        }
        held.sort(Comparator.comparingLong(RecentPart::number).reversed());
        return held;
    }
}
