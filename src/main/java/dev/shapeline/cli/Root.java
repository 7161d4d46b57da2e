package dev.shapeline.cli;

import dev.shapeline.support.Release;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The program without its commands, which {@link Main} lists. */
@Command(
        name = "shapeline",
        description = "Sorts parts by silhouette.",
        mixinStandardHelpOptions = true,
        versionProvider = Root.Version.class,
        scope = ScopeType.INHERIT)
class Root {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"shapeline " + Release.VERSION};
        }
    }
}
