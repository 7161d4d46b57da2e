package dev.shapeline.cli;

import dev.shapeline.core.teach.Restore;
import dev.shapeline.line.event.Backup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Give a line all that a backup holds, as one revision.")
final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "What 'backup' wrote.")
    private Path file = Path.of("");

    @Option(names = "--force", description = "Replace all that a taught line has. 'gallery rollback' undoes it.")
    private boolean force;

    @Mixin
    private GalleryPublisher publisher;

    @Override
    public void run() {
        Backup backup = Backup.read(file);
        Restore plan = new Restore(String.valueOf(file.getFileName()), backup.gallery(), backup.settings(), force);
        publisher.publish(cluster -> plan, review -> "restored " + BackupCommand.contents(backup.gallery()));
    }
}
