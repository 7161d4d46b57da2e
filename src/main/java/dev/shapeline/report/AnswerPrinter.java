package dev.shapeline.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.answer.Answer;
import dev.shapeline.answer.Fit;
import java.io.PrintStream;
import java.util.Map;

/** Prints answers, one a line. Use it from one thread at a time. */
public final class AnswerPrinter {
    /** A table for people, or JSON for programs. */
    public enum Format {
        TABLE,
        JSONL
    }

    private final ObjectMapper json = new ObjectMapper();
    private final Format format;
    private final PrintStream out;

    public AnswerPrinter(Format format, PrintStream out) {
        this.format = format;
        this.out = out;
    }

    /** Prints an answer. {@code extras} are further top-level JSON fields: strings, numbers, booleans, and lists and maps of them */
    public void print(Answer answer, Map<String, ?> extras) {
        if (format == Format.TABLE) {
            out.println(answer.id() + "  " + answer.verdict() + "  " + answer.label() + "  " + answer.reason());
            return;
        }
        ObjectNode node = json.valueToTree(answer);
        node.remove("fit");
        Fit fit = answer.fit();
        if (fit != null) {
            node.setAll(json.<ObjectNode>valueToTree(fit));
            ArrayNode links = node.putArray("correspondences");
            fit.correspondences()
                    .forEach(c -> links.addArray()
                            .add(c.entryX())
                            .add(c.entryY())
                            .add(c.queryX())
                            .add(c.queryY()));
        }
        node.setAll(json.<ObjectNode>valueToTree(extras));
        out.println(node);
    }

    public void flush() {
        out.flush();
    }
}
