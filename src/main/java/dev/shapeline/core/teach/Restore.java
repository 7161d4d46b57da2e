package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryState;
import java.util.List;

/**
 * Makes a line's gallery that of a backup, and takes away whatever else it has.
 *
 * @param name the backup's, for the history
 * @param settings the text of the matching settings that its line had
 * @param force whether a line that has been taught may be overwritten
 */
public record Restore(String name, GalleryState saved, String settings, boolean force) implements Plan {
    @Override
    public Change on(Line line) {
        if (!force && !line.gallery().isEmpty()) {
            throw new IllegalArgumentException(
                    "the line has been taught already, so nothing was restored: --force replaces all that it has");
        }
        String present = line.settings().text();
        return new Change(
                "restore " + name + ", saved at revision " + saved.revision(),
                line.gallery().stepsTo(saved),
                settings.equals(present)
                        ? List.of()
                        : List.of("the backup's line matched with " + settings + ", and this one does with " + present
                                + ": it sorts alike only once its service has the same settings"));
    }

    @Override
    public boolean replacesAll() {
        return true;
    }
}
