package dev.shapeline.line.plant.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.Upload;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.input.photo.MadePhoto;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.event.Contour;
import java.util.List;

/** Does once what a folder's first file would have to wait for, while its deadline runs. */
public final class FolderWarmUp {
    /** Only photos need the gallery, so a longer log than this is not read on the chance that one comes. */
    private static final int MOST_RECORDS_READ = 10_000;

    private FolderWarmUp() {}

    /** Nothing is sent. */
    public static void run(LineClient line) {
        if (line.sender().begin().minRevision() <= MOST_RECORDS_READ) {
            GalleryClient.of(line.cluster()).doubt();
        }
        ReadOptions options = new ReadOptions(null, List.of(), PhotoSettings.AUTOMATIC, null, false, warning -> {});
        for (Shape traced : Upload.photo("warm-up", MadePhoto.washer(), options)) {
            Shape read = Upload.record(ShapeJson.line(traced).getBytes(UTF_8), traced.id())
                    .shape();
            line.sender().warmUp(Contour.of(read, 0));
        }
    }
}
