package com.example.packing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.shapeline.api.Outline;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchPhotoTest {
    @TempDir
    Path folder;

    @Test
    void aTurnedHookIsKnownAndABrokenOneIsNot() throws IOException {
        photo("taught/hook/1.png", 0, Catalogue.HOOK);
        photo("taught/cleat/1.png", 0, Catalogue.CLEAT);
        Path scene = photo("scene.png", 0.5, Catalogue.HOOK, Catalogue.BROKEN);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();

        MatchPhoto.print(folder.resolve("taught"), scene, new PrintStream(printed, true, UTF_8));

        assertEquals(
                List.of("hook", "turned away"),
                printed.toString(UTF_8).lines().sorted().toList());
    }

    /** Dark parts in a row on a light belt, at 4 pixels a mm. */
    private Path photo(String name, double turn, Outline... parts) throws IOException {
        BufferedImage image = new BufferedImage(800, 400, BufferedImage.TYPE_INT_RGB);
        Graphics2D belt = image.createGraphics();
        belt.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        belt.setColor(Color.LIGHT_GRAY);
        belt.fillRect(0, 0, 800, 400);
        belt.setColor(Color.DARK_GRAY);
        for (int i = 0; i < parts.length; i++) {
            double[][] points = parts[i].points();
            Path2D edge = new Path2D.Double();
            edge.moveTo(points[0][0], points[0][1]);
            for (double[] point : points) {
                edge.lineTo(point[0], point[1]);
            }
            Graphics2D place = (Graphics2D) belt.create();
            place.translate(120 + 350 * i, 80);
            place.rotate(turn);
            place.scale(4, 4);
            place.fill(edge);
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(image, "png", file.toFile());
        return file;
    }
}
