package dev.shapeline.support;

import java.util.Objects;

/** Which release this is. */
public final class Release {
    /** From the jar's manifest. */
    public static final String VERSION =
            Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");

    private Release() {}
}
