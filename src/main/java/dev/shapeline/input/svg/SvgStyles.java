package dev.shapeline.input.svg;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Resolves the properties that decide what is seen: from attributes, rules for a tag, class or id, and style. */
final class SvgStyles {
    private static final List<String> INHERITED = List.of(
            "visibility", "opacity", "fill", "fill-opacity", "fill-rule", "clip-rule", "stroke", "stroke-dasharray");
    private static final List<String> OWN = List.of("display", "clip-path", "mask", "mask-type", "filter", "overflow");
    private static final List<String> PROPERTIES =
            Stream.concat(INHERITED.stream(), OWN.stream()).toList();

    private static final Pattern WHITE = Pattern.compile("white|#f{3}|#f{6}|rgb\\((255,255,255|100%,100%,100%)\\)");
    private static final Pattern BLACK = Pattern.compile("|black|currentcolor|#0{3}|#0{6}|rgb\\(0%?,0%?,0%?\\)");
    private static final Pattern ZERO = Pattern.compile("[0.]+%?");

    /** The properties that are set on an element or inherited by it. */
    record Style(Map<String, String> values) {
        static final Style INITIAL = new Style(Map.of());

        /** Whether the element is switched off, with all below it. */
        boolean off() {
            return get("display").equals("none") || ZERO.matcher(get("opacity")).matches();
        }

        boolean hidden() {
            return get("visibility").equals("hidden") || get("visibility").equals("collapse");
        }

        boolean stroked() {
            return has("stroke");
        }

        /** Cutting files often stroke their lines and leave the black fill of the default by oversight. */
        boolean filled() {
            boolean clear = get("fill").equals("none") || get("fill").equals("transparent");
            return get("fill").isEmpty()
                    ? !stroked()
                    : !clear && !ZERO.matcher(get("fill-opacity")).matches();
        }

        /** With one spelling for white, and one for black. */
        String colour(String property) {
            String colour = get(property);
            return WHITE.matcher(colour).matches()
                    ? "white"
                    : BLACK.matcher(colour).matches() ? "black" : colour;
        }

        /** Whether it paints nothing but this colour. */
        boolean paintsOnly(String colour) {
            return filled() && !stroked() && colour("fill").equals(colour);
        }

        boolean dashed() {
            return !filled() && get("stroke-dasharray").matches(".*[1-9].*");
        }

        boolean translucent() {
            return Stream.of("opacity", "fill-opacity")
                    .anyMatch(property -> get(property).matches("0?\\.\\d+|\\d\\d?%"));
        }

        boolean evenOdd() {
            return get("fill-rule").equals("evenodd");
        }

        /** Whether a property such as {@code mask} is set to something. */
        boolean has(String property) {
            return !get(property).isEmpty() && !get(property).equals("none");
        }

        /** Whether a nested svg or a symbol shows what lies beyond its edges. */
        boolean overflows() {
            return get("overflow").matches("visible|auto");
        }

        /** In a clip path, every shape counts as it would if it were white in a mask. */
        Style inClipPath() {
            return new Style(Map.of("fill", "white", "fill-rule", get("clip-rule")));
        }

        String get(String property) {
            return values.getOrDefault(property, "");
        }
    }

    private final Map<String, Map<String, String>> rules = new HashMap<>();

    SvgStyles(SvgElement root) {
        root.all().filter(element -> element.name().equals("style")).forEach(sheet -> {
            for (String rule : sheet.text()
                    .toString()
                    .replaceAll("(?s)/\\*.*?(\\*/|$)", "")
                    .split("}", -1)) {
                int brace = rule.indexOf('{');
                for (String selector : rule.substring(0, Math.max(0, brace)).split(",", -1)) {
                    declare(rule.substring(brace + 1), rules.computeIfAbsent(selector.strip(), key -> new HashMap<>()));
                }
            }
            rules.remove("");
        });
    }

    Style of(SvgElement element, Style parent) {
        Map<String, String> values = new HashMap<>(parent.values());
        OWN.forEach(values::remove);
        PROPERTIES.forEach(property -> set(property, element.get(property), values));
        values.putAll(rules.getOrDefault("*", Map.of()));
        values.putAll(rules.getOrDefault(element.name(), Map.of()));
        for (String name : element.get("class").split(" ", -1)) {
            values.putAll(rules.getOrDefault("." + name, Map.of()));
            values.putAll(rules.getOrDefault(element.name() + "." + name, Map.of()));
        }
        values.putAll(rules.getOrDefault("#" + element.get("id"), Map.of()));
        declare(element.get("style"), values);
        return new Style(values);
    }

    private static void declare(String declarations, Map<String, String> values) {
        for (String declaration : declarations.split(";", -1)) {
            int colon = declaration.indexOf(':');
            if (colon > 0) {
                set(declaration.substring(0, colon).strip(), declaration.substring(colon + 1), values);
            }
        }
    }

    private static void set(String property, String value, Map<String, String> values) {
        if (!value.isBlank() && !value.strip().equals("inherit") && PROPERTIES.contains(property)) {
            String bare = value.replaceAll("(?i)\\s|!important", "");
            values.put(property, bare.startsWith("url(") ? bare : bare.toLowerCase(Locale.ROOT));
        }
    }
}
