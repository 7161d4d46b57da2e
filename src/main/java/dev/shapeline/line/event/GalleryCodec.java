package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetCamera;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.SetRecipe;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.gallery.GalleryEvent.UseRecipe;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.shape.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Maps schemas/gallery-event.avsc. An event that lacks what its action needs does not decode. */
final class GalleryCodec extends Codec<GalleryEvent> {
    private static final Map<Class<? extends Step>, String> ACTIONS = Map.of(
            Teach.class,
            "TEACH",
            Remove.class,
            "REMOVE",
            SetModel.class,
            "SET_MODEL",
            SetCamera.class,
            "SET_CAMERA",
            GalleryEvent.Clear.class,
            "CLEAR",
            SetRecipe.class,
            "SET_RECIPE",
            UseRecipe.class,
            "USE_RECIPE",
            GalleryEvent.Unreadable.class,
            "UNSUPPORTED");

    GalleryCodec() {
        super("gallery-event.avsc");
    }

    @Override
    Named fields(GalleryEvent event) {
        Step step = event.step();
        return field -> switch (field) {
            case "action" -> requireNonNull(ACTIONS.get(step.getClass()));
            case "entry" -> step instanceof Teach teach ? EntryFields.of(teach.entry()) : null;
            case "entryId" -> step instanceof Remove remove ? remove.entryId() : null;
            case "model" -> step instanceof SetModel set ? set.model() : null;
            case "batch" -> event.batch() == null ? null : batch(event.batch());
            case "note" -> event.note();
            case "cameraName" ->
                step instanceof SetCamera set ? set.name() : step instanceof UseRecipe use ? use.camera() : null;
            case "recipeName" ->
                step instanceof SetRecipe set ? set.name() : step instanceof UseRecipe use ? use.name() : null;
            case "recipe" -> step instanceof SetRecipe set ? recipe(set.recipe()) : null;
            case "calibration" -> step instanceof SetCamera set ? set.json() : null;
            default -> throw Fields.unmapped(field);
        };
    }

    private static @Nullable Named recipe(@Nullable Recipe recipe) {
        return recipe == null ? null : Map.of("bins", recipe.bins(), "number", recipe.number())::get;
    }

    private static Named batch(Batch batch) {
        return field -> switch (field) {
            case "id" -> batch.id();
            case "index" -> batch.index();
            case "size" -> batch.size();
            case "baseRevision" -> batch.baseRevision();
            default -> throw Fields.unmapped(field);
        };
    }

    @Override
    public GalleryEvent read(Decoder in) throws IOException {
        String action = "";
        Shape entry = null;
        String entryId = null;
        ByteBuffer model = null;
        Batch batch = null;
        String note = null;
        String cameraName = null;
        String calibration = null;
        String recipeName = null;
        Recipe recipe = null;
        for (Schema.Field field : Fields.of(schema(), in)) {
            switch (field.name()) {
                case "action" -> action = Fields.readSymbol(field.schema(), in);
                case "entry" -> entry = Fields.present(in) ? EntryFields.read(Fields.optional(field), in) : null;
                case "entryId" -> entryId = Fields.readString(in);
                case "model" -> model = Fields.present(in) ? in.readBytes(null) : null;
                case "batch" -> batch = Fields.present(in) ? readBatch(Fields.optional(field), in) : null;
                case "cameraName" -> cameraName = Fields.readString(in);
                case "calibration" -> calibration = Fields.readString(in);
                case "recipeName" -> recipeName = Fields.readString(in);
                case "recipe" -> recipe = Fields.present(in) ? readRecipe(Fields.optional(field), in) : null;
                case "note" -> note = Fields.readString(in);
                default -> throw Fields.unmapped(field.name());
            }
        }
        Step step = switch (action) {
            case "TEACH" -> new Teach(needed(entry, "TEACH has no entry"));
            case "REMOVE" -> new Remove(needed(entryId, "REMOVE has no entryId"));
            case "SET_MODEL" -> new SetModel(model);
            case "SET_CAMERA" -> new SetCamera(needed(cameraName, "SET_CAMERA has no cameraName"), calibration);
            case "SET_RECIPE" -> new SetRecipe(needed(recipeName, "SET_RECIPE has no recipeName"), recipe);
            case "USE_RECIPE" -> new UseRecipe(recipeName, cameraName);
            case "CLEAR" -> new GalleryEvent.Clear();
            default -> new GalleryEvent.Unreadable("this version does not know its action");
        };
        return new GalleryEvent(step, batch, note);
    }

    private static <T> T needed(@Nullable T value, String fault) throws IOException {
        if (value == null) {
            throw new IOException(fault);
        }
        return value;
    }

    private static Recipe readRecipe(Schema type, Decoder in) throws IOException {
        Map<String, Integer> bins = new HashMap<>();
        int number = Recipe.UNNUMBERED;
        for (Schema.Field field : Fields.of(type, in)) {
            if (field.name().equals("number")) {
                number = in.readInt();
                continue;
            }
            for (long block = in.readMapStart(); block != 0; block = in.mapNext()) {
                for (long i = 0; i < block; i++) {
                    bins.put(in.readString(), in.readInt());
                }
            }
        }
        return new Recipe(bins, number);
    }

    private static Batch readBatch(Schema type, Decoder in) throws IOException {
        String id = "";
        int index = 0;
        int size = 0;
        Long baseRevision = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "id" -> id = in.readString();
                case "index" -> index = in.readInt();
                case "size" -> size = in.readInt();
                case "baseRevision" -> baseRevision = Fields.present(in) ? in.readLong() : null;
                default -> throw Fields.unmapped(field.name());
            }
        }
        return new Batch(id, index, size, baseRevision);
    }
}
