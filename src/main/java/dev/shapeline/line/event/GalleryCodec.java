package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetCamera;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.SetRecipe;
import dev.shapeline.core.gallery.GalleryEvent.SetStation;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.gallery.GalleryEvent.UseRecipe;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The schema has one record for all kinds of step. An event that lacks what its action needs does not decode. */
final class GalleryCodec extends Codec<GalleryEvent> {
    private static final Map<Class<? extends Step>, String> ACTIONS = Map.ofEntries(
            Map.entry(Teach.class, "TEACH"),
            Map.entry(Remove.class, "REMOVE"),
            Map.entry(SetModel.class, "SET_MODEL"),
            Map.entry(SetCamera.class, "SET_CAMERA"),
            Map.entry(GalleryEvent.Clear.class, "CLEAR"),
            Map.entry(SetRecipe.class, "SET_RECIPE"),
            Map.entry(UseRecipe.class, "USE_RECIPE"),
            Map.entry(SetStation.class, "SET_STATION"),
            Map.entry(GalleryEvent.Unreadable.class, "UNSUPPORTED"));

    /** The fields of schemas/gallery-event.avsc. */
    record Form(
            String action,
            @Nullable Shape entry,
            @Nullable String entryId,
            @Nullable ByteBuffer model,
            @Nullable String cameraName,
            @Nullable String calibration,
            @Nullable String recipeName,
            @Nullable Recipe recipe,
            @Nullable String stationName,
            @Nullable Station station,
            @Nullable Batch batch,
            @Nullable String note) {}

    GalleryCodec() {
        super("gallery-event.avsc", Form.class);
    }

    @Override
    Form form(GalleryEvent event) {
        Step step = event.step();
        return new Form(
                step instanceof GalleryEvent.Unreadable gap && gap.lost()
                        ? "LOST"
                        : requireNonNull(ACTIONS.get(step.getClass())),
                step instanceof Teach teach ? teach.entry() : null,
                step instanceof Remove remove ? remove.entryId() : null,
                step instanceof SetModel set ? set.model() : null,
                step instanceof SetCamera set ? set.name() : step instanceof UseRecipe use ? use.camera() : null,
                step instanceof SetCamera set ? set.json() : null,
                step instanceof SetRecipe set ? set.name() : step instanceof UseRecipe use ? use.name() : null,
                step instanceof SetRecipe set ? set.recipe() : null,
                step instanceof SetStation set ? set.name() : null,
                step instanceof SetStation set ? set.station() : null,
                event.batch(),
                event.note());
    }

    @Override
    GalleryEvent event(Object read, @Nullable String defect) throws IOException {
        refuse(defect);
        Form form = (Form) read;
        Step step = switch (form.action) {
            case "TEACH" -> new Teach(withOneTolerance(needed(form.entry, "TEACH has no entry")));
            case "REMOVE" -> new Remove(needed(form.entryId, "REMOVE has no entryId"));
            case "SET_MODEL" -> new SetModel(form.model);
            case "SET_CAMERA" ->
                new SetCamera(needed(form.cameraName, "SET_CAMERA has no cameraName"), form.calibration);
            case "SET_RECIPE" -> new SetRecipe(needed(form.recipeName, "SET_RECIPE has no recipeName"), form.recipe);
            case "USE_RECIPE" -> new UseRecipe(form.recipeName, form.cameraName);
            case "SET_STATION" ->
                new SetStation(needed(form.stationName, "SET_STATION has no stationName"), form.station);
            case "CLEAR" -> new GalleryEvent.Clear();
            case "LOST" -> new GalleryEvent.Unreadable(requireNonNullElse(form.note, ""), true);
            default -> new GalleryEvent.Unreadable("this version does not know its action");
        };
        return new GalleryEvent(step, form.batch, form.note);
    }

    /** A length wins over a percentage. */
    private static Shape withOneTolerance(Shape entry) {
        Teaching teaching = entry.teaching();
        return teaching.tolerance() == null ? entry : entry.withTeaching(teaching.withTolerance(teaching.tolerance()));
    }

    private static <T> T needed(@Nullable T value, String fault) throws IOException {
        if (value == null) {
            throw new IOException(fault);
        }
        return value;
    }
}
