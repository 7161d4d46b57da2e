package dev.shapeline.render.svg;

/** Puts text into SVG and HTML. */
public final class Markup {
    private static final int REPLACEMENT = 0xFFFD;

    private Markup() {}

    /** Text that is safe as content or as a quoted attribute. Characters that XML forbids become U+FFFD. */
    public static String escape(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\'' -> out.append("&#39;");
                case '\t', '\n', '\r' -> out.append(' ');
                case 0xFFFE, 0xFFFF -> out.appendCodePoint(REPLACEMENT);
                default ->
                    out.appendCodePoint(c < ' ' || Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c);
            }
        });
        return out.toString();
    }

    /** At most {@code limit} characters of an id or a label. The middle is left out, since names often differ at the end. */
    public static String name(String name, int limit) {
        int tail = limit / 2;
        return name.codePointCount(0, name.length()) <= limit
                ? name
                : shorten(name, limit - tail) + name.substring(name.offsetByCodePoints(name.length(), -tail));
    }

    /** At most {@code limit} characters of the text, the last an ellipsis if it was cut. */
    public static String shorten(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
    }
}
