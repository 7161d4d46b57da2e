package dev.shapeline.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** As much of the shell as the manual uses: quotes, comments, continued lines, variables, lists and {@code > FILE}. */
final class Script {
    private static final String PIECE = "'[^']*'|\"[^\"]*\"|[^\\s'\"&|;>]+";
    private static final Pattern TOKEN = Pattern.compile("#.*|[\\n&|;>]|(?:" + PIECE + ")+");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?");

    private Script() {}

    /** One command, and the file that takes its output. */
    record Step(List<String> words, @Nullable String output) {
        boolean isShapeline() {
            return List.of("./shapeline", "shapeline").contains(words.get(0));
        }

        List<String> arguments() {
            return words.subList(1, words.size());
        }

        @Override
        public String toString() {
            return String.join(" ", words);
        }
    }

    static List<Step> steps(String text) {
        List<Step> steps = new ArrayList<>();
        Map<String, String> variables = new HashMap<>();
        List<String> words = new ArrayList<>();
        String output = null;
        Matcher tokens = TOKEN.matcher(text.replace("\\\n", " ") + "\n");
        while (tokens.find()) {
            String token = tokens.group();
            if (token.matches("[\\n&|;]")) {
                if (!words.isEmpty()) {
                    steps.add(new Step(List.copyOf(words), output));
                }
                words.clear();
                output = null;
            } else if (token.equals(">") && tokens.find()) {
                output = expand(tokens.group(), variables);
            } else if (words.isEmpty() && token.matches("\\w+=.*")) {
                String[] pair = token.split("=", 2);
                variables.put(pair[0], expand(pair[1], variables));
            } else if (!token.startsWith("#") && !(words.isEmpty() && token.matches("\\$|sudo"))) {
                words.add(expand(token, variables));
            }
        }
        return steps;
    }

    /** A variable that the script does not set stays as it is written. */
    private static String expand(String word, Map<String, String> variables) {
        return Pattern.compile(PIECE).matcher(word).replaceAll(piece -> {
            String text = piece.group();
            String bare = text.matches("(?s)['\"].*") ? text.substring(1, text.length() - 1) : text;
            return Matcher.quoteReplacement(
                    text.startsWith("'")
                            ? bare
                            : VARIABLE.matcher(bare)
                                    .replaceAll(name -> Matcher.quoteReplacement(
                                            variables.getOrDefault(name.group(1), name.group()))));
        });
    }
}
