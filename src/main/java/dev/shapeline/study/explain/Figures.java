package dev.shapeline.study.explain;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.descriptor.KernelPca;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.render.svg.Palette;
import dev.shapeline.render.svg.Plot;
import dev.shapeline.render.svg.Svg;
import dev.shapeline.render.svg.Viewport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The pictures of one shape's components. Captions count components from 1, as the paper does. */
final class Figures {
    static final int SIDE = 260;

    private static final int MARGIN = 38;
    private static final int GRID = 48;
    private static final int LEADING = 4;

    private final DescriptorSettings settings;
    private final KernelPca pca;
    private final Similarity view;

    Figures(DescriptorSettings settings, Silhouette silhouette) {
        this.settings = settings;
        this.pca = new KernelPca(settings, silhouette);
        this.view = view(List.of(pca.samples()));
    }

    /** An outline with the samples that its descriptor is computed on. */
    static Svg sampled(Silhouette silhouette, Ring samples, String colour) {
        List<Ring> rings = new ArrayList<>(List.of(silhouette.outline()));
        rings.addAll(silhouette.holes());
        Similarity view = view(rings);
        rings.replaceAll(ring -> ring.moved(view));
        Svg svg = new Svg(SIDE, SIDE).rings(rings, "fill", colour, "fill-opacity", 0.15);
        Ring dots = samples.moved(view);
        for (int i = 0; i < dots.size(); i++) {
            svg.circle(dots.x(i), dots.y(i), 1.3, "fill", colour);
        }
        return svg;
    }

    /** Figure 8 of the paper. Geodesic distance is not defined outside the shape, so that kernel gets only the dots. */
    List<Svg> levelCurves() {
        int count = Math.min(LEADING, settings.length());
        double cell = (double) SIDE / GRID;
        double[][][] fields = new double[count][GRID + 1][GRID + 1];
        Similarity back = view.inverse();
        for (int row = 0; row <= GRID && settings.kernel() != Kernel.GEODESIC; row++) {
            for (int column = 0; column <= GRID; column++) {
                double[] projected = pca.project(back.apply(new Point(column * cell, row * cell)), count);
                for (int k = 0; k < count; k++) {
                    fields[k][row][column] = projected[k];
                }
            }
        }
        return IntStream.range(0, count)
                .mapToObj(k -> component(k, fields[k], cell))
                .toList();
    }

    private Svg component(int k, double[][] field, double cell) {
        Svg svg = new Svg(SIDE, SIDE);
        LevelCurves.draw(svg, field, cell);
        Ring outline = pca.samples().moved(view);
        double[] projections = pca.projections(k);
        double largest = Arrays.stream(projections).map(Math::abs).max().orElse(0);
        for (int i = 0; i < projections.length; i++) {
            double radius = 4 * Math.abs(projections[i]) / largest;
            svg.circle(outline.x(i), outline.y(i), radius, "fill", LevelCurves.colour(projections[i]));
        }
        svg.rings(List.of(outline), "fill", "none", "stroke", Palette.INK, "stroke-width", 1.2);
        return caption(svg.rect(0, 0, 104, 24, "fill", "#fff"), k);
    }

    /** Figure 10: the outline in grey, and pushed along component k in violet. */
    Svg perturbed(int k) {
        Ring outline = pca.samples().moved(view);
        Ring pushed = new Perturbation(pca, k).outline().moved(view);
        Svg svg = new Svg(SIDE, SIDE)
                .rings(List.of(outline), "fill", Palette.GRID, "stroke", Palette.MUTED)
                .rings(List.of(pushed), "fill", "none", "stroke", Palette.VIOLET, "stroke-width", 1.6);
        svg.key(svg.key(8, SIDE - 8, "as it is", Palette.MUTED), SIDE - 8, "pushed", Palette.VIOLET);
        return caption(svg, k);
    }

    /** Figure 11, for several components at once. */
    Plot responses(int[] components) {
        Plot plot = new Plot("Fourier response", "cycles round the outline", "share of the energy");
        for (int k : components) {
            double[] response = new Perturbation(pca, k).response();
            plot.bars(
                    "k = " + (k + 1),
                    counting(1, response.length - 1),
                    Arrays.copyOfRange(response, 1, response.length));
        }
        return plot;
    }

    /** Where the energy of each of the leading components lies. */
    Plot frequencies(int count) {
        double[] means = new double[count];
        Arrays.setAll(means, k -> new Perturbation(pca, k).meanFrequency());
        return new Plot("Mean frequency of each component", "component k", "cycles round the outline")
                .dots("", counting(1, count), means);
    }

    static double[] counting(int first, int count) {
        return IntStream.range(first, first + count).asDoubleStream().toArray();
    }

    private static Svg caption(Svg svg, int k) {
        return svg.text(8, 17, "Component " + (k + 1), "font-weight", 600);
    }

    private static Similarity view(List<Ring> rings) {
        return Viewport.fit(rings, MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN);
    }
}
