package dev.shapeline.study.explain;

import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.descriptor.Vectors;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Palette;
import dev.shapeline.render.svg.Plot;
import dev.shapeline.render.svg.Svg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Section 4 of Sahbi (2007) for one shape, as an HTML page that has no script and loads nothing. */
public final class Explanation {
    private static final String PAGE = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #1f2733; background: #fff;
                   max-width: 1096px; margin: 24px auto; padding: 0 16px; overflow-wrap: anywhere }
            h1 { margin: 0 } h2 { margin: 28px 0 0 } p { margin: 4px 0 12px; max-width: 60em }
            div { display: flex; flex-wrap: wrap; gap: 12px }
            div > svg { border: 1px solid #e3e7ec; border-radius: 6px; max-width: 100%%; height: auto }
            </style>
            <h1>%1$s</h1>
            <p>What the descriptor sees, after section 4 of H. Sahbi, <cite>Kernel PCA for similarity invariant shape
            recognition</cite>, Neurocomputing, 2007. Equations have their numbers in that paper.</p>
            <p><code>%2$s</code></p>
            %3$s</html>
            """;

    /** Two figures and the gap between them. */
    private static final int WIDE = 2 * Figures.SIDE + 14;

    private Explanation() {}

    /**
     * Draws the page.
     *
     * @param shapes the shape to explain, and optionally one to compare its spectrum with, described with the settings
     */
    public static String html(DescriptorSettings settings, List<Specimen> shapes) {
        int count = settings.compared(shapes.stream().map(Specimen::spectrum).toArray(double[][]::new));
        Figures figures = new Figures(settings, shapes.get(0).silhouette());
        int[] components = DoubleStream.of(0.03, 0.1, 0.5, 1)
                .mapToInt(share -> Math.max(0, (int) Math.round(share * count) - 1))
                .distinct()
                .toArray();
        String subject = name(shapes.get(0));
        String sections = spectra(settings, shapes, count)
                + section(
                        "Leading components of " + subject,
                        (settings.kernel() == Kernel.GEODESIC
                                        ? "Dots show"
                                        : "Each curve joins points of the plane that project alike, and dots show")
                                + " the samples' own projections: blue above zero, orange below. The first component"
                                + " runs along the shape, the second across it, and later ones pick out lobes.",
                        figures.levelCurves())
                + section(
                        "The outline of " + subject + " pushed along a component",
                        "Each sample moves out or in by its projection on the component, as in Sahbi's equation 14, but magnified"
                                + " and square to the outline. Low components change the proportions, and high ones add ripples.",
                        Arrays.stream(components).mapToObj(figures::perturbed).toList())
                + section(
                        "Higher components carry higher frequencies",
                        "The Fourier transform of those changes (Sahbi's equation 15). On a circle, component k has"
                                + " exactly k/2 cycles, rounded up.",
                        List.of(wide(figures.responses(components)), wide(figures.frequencies(count))));
        String title = shapes.stream().map(Explanation::name).collect(Collectors.joining(" against "));
        return PAGE.formatted(Markup.escape(title), Markup.escape(settings.text()), sections);
    }

    private static String spectra(DescriptorSettings settings, List<Specimen> shapes, int count) {
        Descriptor descriptor = new Descriptor(settings);
        double[] ks = Figures.counting(1, count);
        Plot spectra = new Plot("Spectrum", "component k", "λk / λ1").logY();
        List<Svg> pictures = new ArrayList<>();
        List<double[]> forms = new ArrayList<>();
        for (Specimen shape : shapes) {
            double[] spectrum = Arrays.copyOf(shape.spectrum(), count);
            spectra.line(name(shape), ks, spectrum);
            pictures.add(Figures.sampled(
                            shape.silhouette(), descriptor.sample(shape.silhouette()), Palette.series(forms.size()))
                    .text(
                            8,
                            17,
                            (shapes.size() < 2 ? "" : forms.isEmpty() ? "First: " : "Second: ")
                                    + Markup.name(shape.id(), 24),
                            "font-weight",
                            600));
            forms.add(spectrum);
        }
        pictures.add(wide(spectra));
        String text = "The dots on an outline are its samples. Its spectrum, in the same colour, is the eigenvalues of"
                + " their centred kernel matrix, each divided by the first.";
        if (forms.size() > 1) {
            double[] first = Descriptor.logForm(forms.get(0));
            double[] second = Descriptor.logForm(forms.get(1));
            pictures.add(wide(new Plot("Difference, second less first", "component k", "λk / λ1")
                    .bars("", ks, Vectors.difference(forms.get(1), forms.get(0)))));
            pictures.add(wide(new Plot("The same in the log form", "component k", "log(λk / λ1) / √k")
                    .bars("", ks, Vectors.difference(second, first))));
            text += " In the log form, by which the parts and organic profiles compare them, the two are "
                    + Svg.figure(Math.sqrt(Vectors.squaredDistance(first, second))) + " apart.";
        }
        return section("The descriptor", text, pictures);
    }

    private static String name(Specimen shape) {
        return Markup.name(shape.id(), 80);
    }

    private static Svg wide(Plot plot) {
        return plot.draw(WIDE, Figures.SIDE);
    }

    private static String section(String heading, String text, List<Svg> pictures) {
        return "<h2>" + Markup.escape(heading) + "</h2>\n<p>" + Markup.escape(text) + "</p>\n<div>\n"
                + pictures.stream().map(Svg::toString).collect(Collectors.joining()) + "</div>\n";
    }
}
