package dev.shapeline.input;

import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds images, for those who want the pixels and not the shapes. */
public final class PhotoFiles {
    private PhotoFiles() {}

    public static boolean isPhoto(InputFile file) {
        return Format.of(file) == Format.PHOTO;
    }

    /** The files that are named, and the images in the folders. */
    public static List<InputFile> find(List<Path> paths) {
        return paths.stream()
                .flatMap(path -> find(new InputFile(path, false, null)).stream())
                .toList();
    }

    private static List<InputFile> find(InputFile named) {
        if (!Files.isDirectory(named.path())) {
            return List.of(named);
        }
        try {
            List<InputFile> photos = Folders.list(named.path(), ReadOptions.DEFAULT).stream()
                    .filter(PhotoFiles::isPhoto)
                    .toList();
            if (photos.isEmpty()) {
                throw named.error("the folder holds no photos");
            }
            return photos;
        } catch (IOException e) {
            throw named.error(e);
        }
    }
}
