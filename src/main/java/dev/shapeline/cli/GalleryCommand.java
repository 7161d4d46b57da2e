package dev.shapeline.cli;

import picocli.CommandLine.Command;

@Command(
        name = "gallery",
        description = "Teach and manage the gallery of a line, while it runs.",
        subcommands = {
            GalleryEdits.Add.class,
            GalleryEdits.Remove.class,
            GalleryEdits.Resize.class,
            GalleryViews.Entries.class,
            GalleryViews.Export.class,
            GalleryViews.History.class,
            GalleryEdits.RollBack.class,
            GalleryCheckCommand.class,
        })
final class GalleryCommand {}
