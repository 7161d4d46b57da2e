package com.example.packing;

import dev.shapeline.api.Answer;
import dev.shapeline.api.Lesson;
import dev.shapeline.api.Photo;
import dev.shapeline.api.ShapeMatcher;
import java.io.PrintStream;
import java.nio.file.Path;

/** The matcher with no Kafka. Its arguments are a folder with a folder of photos for each label, and a photo. */
public final class MatchPhoto {
    private MatchPhoto() {}

    public static void main(String[] arguments) {
        print(Path.of(arguments[0]), Path.of(arguments[1]), System.out);
    }

    static void print(Path taught, Path scene, PrintStream out) {
        Lesson lesson = Lesson.of(taught);
        ShapeMatcher matcher = ShapeMatcher.of(lesson);
        for (Answer answer : matcher.match(Photo.of(scene))) {
            out.println(answer.matchedLabel().orElse("turned away"));
        }
    }
}
