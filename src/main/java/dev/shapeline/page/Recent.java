package dev.shapeline.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The last few sightings. Adding takes no lock, and a reader never delays it. */
final class Recent {
    private final AtomicLong added = new AtomicLong();
    private final AtomicReferenceArray<Sighting> slots;

    Recent(int capacity) {
        slots = new AtomicReferenceArray<>(capacity);
    }

    void add(Sighting sighting) {
        slots.set((int) (added.getAndIncrement() % slots.length()), sighting);
    }

    List<Sighting> newestFirst() {
        List<Sighting> held = new ArrayList<>();
        for (int i = 0; i < slots.length(); i++) {
            Sighting sighting = slots.get(i);
            if (sighting != null) {
                held.add(sighting);
            }
        }
        held.sort(Comparator.comparingLong(Sighting::number).reversed());
        return held;
    }
}
