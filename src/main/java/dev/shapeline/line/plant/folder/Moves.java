package dev.shapeline.line.plant.folder;

import dev.shapeline.input.DropFolder;
import dev.shapeline.input.DropFolder.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Knows a sent file again when it has been moved, renamed or copied within the folder. Use it from one thread. */
final class Moves {
    private final DropFolder folder;
    private final SentLedger ledger;
    private Set<Version> examined = Set.of();

    Moves(DropFolder folder, SentLedger ledger) {
        this.folder = folder;
        this.ledger = ledger;
    }

    /** The ledger's entries for those files of a listing that it has under another name. Each version is examined once. */
    List<SentLedger.Entry> among(List<Version> present) {
        Map<String, Version> byName = new HashMap<>();
        Set<Version> unsent = new HashSet<>();
        List<SentLedger.Entry> moved = new ArrayList<>();
        present.forEach(version -> byName.put(version.name(), version));
        for (Version version : present) {
            if (!ledger.isSent(version) && unsent.add(version) && !examined.contains(version) && !hasGrown(version)) {
                Map<Long, Long> checksums = new HashMap<>();
                ledger.entries().stream()
                        .filter(old -> mayBe(version, old, byName))
                        .filter(old -> old.checksum() == 0
                                ? version.modified() == old.version().modified() && isNamedAlike(version, old.version())
                                : old.checksum()
                                        == checksums.computeIfAbsent(
                                                old.version().size(), size -> folder.checksum(version.name(), size)))
                        .max(Comparator.comparingLong(old -> old.version().size()))
                        .ifPresent(old -> moved.add(renamed(old, version)));
            }
        }
        examined = unsent;
        return moved;
    }

    /** Whether it is the file that the ledger has under its name, with more lines. */
    private boolean hasGrown(Version version) {
        SentLedger.Entry own = ledger.get(version.name());
        return own != null
                && folder.grows(version.name())
                && version.size() >= own.version().size()
                && folder.node(version.name()).equals(own.node());
    }

    /**
     * Equal bytes are not enough, since a simulated camera repeats itself. Two of three signs must hold too: the same name
     * in another folder, the same time, and the old file gone. A file with more lines must be the same to the file system.
     */
    private boolean mayBe(Version version, SentLedger.Entry entry, Map<String, Version> present) {
        Version old = entry.version();
        if (old.size() == 0 || old.size() > version.size() || old.name().equals(version.name())) {
            return false;
        }
        if (old.size() < version.size()) {
            String node = folder.node(version.name());
            return !node.isEmpty() && node.equals(entry.node()) && folder.grows(version.name());
        }
        boolean gone = !old.equals(present.get(old.name()));
        boolean sameTime = old.modified() == version.modified();
        return (gone && sameTime) || ((gone || sameTime) && isNamedAlike(version, old));
    }

    private static boolean isNamedAlike(Version one, Version other) {
        return Objects.equals(
                Path.of(one.name()).getFileName(), Path.of(other.name()).getFileName());
    }

    private SentLedger.Entry renamed(SentLedger.Entry old, Version now) {
        Version version = now.size() == old.version().size()
                ? now
                : new Version(now.name(), old.version().size(), old.version().modified());
        return new SentLedger.Entry(
                version, old.checksum(), old.sent(), old.tag(), old.from(), old.partial(), folder.node(now.name()));
    }
}
