package dev.shapeline.core.inspect;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.descriptor.Specimen;

/** The templates of a gallery's entries, over all its revisions. They are large, so only those in use are kept. */
public final class Templates {
    /** At about 30 kB each. */
    private static final int KEPT = 4096;

    private final LoadingCache<Specimen, Template> kept =
            Caffeine.newBuilder().maximumSize(KEPT).executor(Runnable::run).build(Template::new);

    public Template of(Specimen entry) {
        return kept.get(entry);
    }
}
