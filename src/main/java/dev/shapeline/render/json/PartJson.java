package dev.shapeline.render.json;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the decision on a part that was seen more than once has beside an answer, as extras for {@link AnswerJson}. */
public final class PartJson {
    private PartJson() {}

    /** With what is passed through from its contours. */
    public static Map<String, Object> extras(Joined joined) {
        Map<String, Object> extras = joined.capture().fields();
        put(extras, "camera", joined.camera());
        extras.putAll(extras(joined.part(), joined.answer()));
        return extras;
    }

    /** A followed part's {@code world} is that of its centroid, and takes the place of the answer's. */
    public static Map<String, Object> extras(Part part, Answer answer) {
        Map<String, Object> extras = new LinkedHashMap<>();
        extras.put("views", part.views());
        put(extras, "station", part.station());
        Part.Motion motion = part.motion();
        if (motion == null) {
            return extras;
        }
        extras.putAll(Map.of("frameNumber", motion.frameNumber(), "x", motion.x(), "y", motion.y()));
        put(extras, "velocityX", motion.velocityX());
        put(extras, "velocityY", motion.velocityY());
        if (motion.worldX() != null) {
            Fit fit = answer.fit();
            Map<String, Object> world = new LinkedHashMap<>();
            put(world, "x", motion.worldX());
            put(world, "y", motion.worldY());
            put(world, "velocityX", motion.worldVelocityX());
            put(world, "velocityY", motion.worldVelocityY());
            if (fit != null && fit.world() != null && answer.label() != null) {
                world.put("rotationDeg", fit.world().rotationDeg());
                world.put("pickX", fit.world().x());
                world.put("pickY", fit.world().y());
            }
            extras.put("world", world);
        }
        return extras;
    }

    private static void put(Map<String, Object> fields, String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, value);
        }
    }
}
