package dev.shapeline.support;

/** Makes users' text safe to show on a terminal. */
public final class TerminalText {
    private TerminalText() {}

    /** The text on one line: characters that could move the cursor or reorder the line are written as escapes. */
    public static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                safe.append("\\u%04x".formatted((int) c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
