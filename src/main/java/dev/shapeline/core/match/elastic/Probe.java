package dev.shapeline.core.match.elastic;

import dev.shapeline.core.match.profile.Index;

/** The shape that is looked for, either way up. Mirroring it once is cheaper than mirroring every entry. */
record Probe(Signature upright, Signature mirrored) implements Index.Features {
    static Probe of(Signature signature) {
        return new Probe(signature, signature.mirrored());
    }
}
