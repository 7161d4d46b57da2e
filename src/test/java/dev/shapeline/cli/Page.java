package dev.shapeline.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A page of the manual, as GitHub reads it. */
record Page(Path path, String text, Node document) {
    private static final Pattern HTML_IMAGE = Pattern.compile("<img [^>]*src=\"([^\"]*)");

    static Page read(Path path) {
        try {
            String text = Files.readString(path);
            return new Page(path, text, Parser.builder().build().parse(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Page> all() {
        return Stream.concat(
                        files("", 1),
                        Stream.of("docs", "topology-docs", "examples", "monitoring", "packaging", "schemas")
                                .flatMap(folder -> files(folder, Integer.MAX_VALUE)))
                .filter(file -> file.toString().endsWith(".md"))
                .map(Page::read)
                .toList();
    }

    static List<Page> under(String folder) {
        return all().stream().filter(page -> page.path.startsWith(folder)).toList();
    }

    static Stream<Path> files(String folder, int depth) {
        try (Stream<Path> found = Files.walk(Path.of(folder), depth)) {
            return found.filter(Files::isRegularFile).sorted().toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where its links and images lead, but for those that leave the project. */
    List<String> targets() {
        return Stream.of(
                        nodes(document, Link.class).map(Link::getDestination),
                        nodes(document, Image.class).map(Image::getDestination),
                        HTML_IMAGE.matcher(text).results().map(image -> image.group(1)))
                .flatMap(targets -> targets)
                .filter(target -> !target.matches("https?://.*"))
                .toList();
    }

    /** The file that a target names. */
    Path file(String target) {
        String name = target.replaceFirst("#.*", "");
        return name.isEmpty() ? path : path.resolveSibling(name).normalize();
    }

    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        nodes(document, Heading.class).map(Page::slug).forEach(slug -> {
            String anchor = slug;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = slug + "-" + repeat;
            }
        });
        return anchors;
    }

    /** The blocks that are marked {@code sh}, as one script. */
    String script() {
        return nodes(document, FencedCodeBlock.class)
                .filter(block -> block.getInfo().equals("sh"))
                .map(FencedCodeBlock::getLiteral)
                .collect(Collectors.joining());
    }

    Stream<String> blocks() {
        return Stream.concat(
                nodes(document, FencedCodeBlock.class).map(FencedCodeBlock::getLiteral),
                nodes(document, IndentedCodeBlock.class).map(IndentedCodeBlock::getLiteral));
    }

    /** The code within its sentences and tables. */
    Stream<String> spans() {
        return nodes(document, Code.class).map(Code::getLiteral);
    }

    /** The cells of each row of the tables whose first column has this heading. */
    List<List<String>> rows(String heading) {
        return Stream.of(text.split("\n\n"))
                .filter(table -> table.startsWith("| " + heading + " |"))
                .flatMap(table -> table.lines().skip(2))
                .map(row -> Stream.of(row.split("(?<!\\\\)\\|"))
                        .skip(1)
                        .map(String::strip)
                        .toList())
                .toList();
    }

    /** The code within one cell. */
    static List<String> spans(String cell) {
        return nodes(Parser.builder().build().parse(cell), Code.class)
                .map(Code::getLiteral)
                .toList();
    }

    private static String slug(Heading heading) {
        return nodes(heading, Node.class)
                .map(node -> node instanceof Text text
                        ? text.getLiteral()
                        : node instanceof Code code ? code.getLiteral() : "")
                .collect(Collectors.joining())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                .replace(' ', '-');
    }

    private static <T> Stream<T> nodes(Node parent, Class<T> type) {
        return Stream.concat(
                Stream.of(parent).filter(type::isInstance).map(type::cast),
                Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                        .flatMap(child -> nodes(child, type)));
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
