package dev.shapeline.core.inspect;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.descriptor.Specimen;

/** The templates of a gallery's entries, over all its revisions. They are large, so only those in use are kept. */
public final class Templates {
    /** The samples of boundary in all kept templates, at about 100 bytes each; a template counts as at least 256. */
    private static final int SAMPLES_KEPT = 1 << 20;

    private static final int LIGHTEST = 256;

    private record Key(Specimen entry, Fellows fellows) {}

    private final LoadingCache<Key, Template> kept = Caffeine.newBuilder()
            .maximumWeight(SAMPLES_KEPT)
            .weigher((Key key, Template template) -> Math.max(LIGHTEST, template.boundary.x.length))
            .executor(Runnable::run)
            .build(key -> new Template(key.entry(), key.fellows()));

    /** Of an entry that stands alone. */
    public Template of(Specimen entry) {
        return of(entry, Fellows.NONE);
    }

    /** {@code fellows} must be equal from call to call for as long as the label's samples are the same. */
    public Template of(Specimen entry, Fellows fellows) {
        return kept.get(new Key(entry, fellows));
    }
}
