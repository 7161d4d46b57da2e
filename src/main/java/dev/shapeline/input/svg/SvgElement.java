package dev.shapeline.input.svg;

import dev.shapeline.input.source.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * An XML element that, unlike DOM's, knows its line.
 *
 * @param text kept only for a style sheet
 */
record SvgElement(
        String name, Map<String, String> attributes, List<SvgElement> children, StringBuilder text, int line) {
    static final int DEEPEST = 200;

    /** Parses without fetching anything. Entities declared in the file itself, as Illustrator's are, are expanded. */
    static SvgElement parse(InputFile source, byte[] file) throws IOException {
        Builder builder = new Builder();
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.newSAXParser().parse(new ByteArrayInputStream(file), builder);
        } catch (SAXParseException e) {
            throw source.error(Math.max(1, e.getLineNumber()), String.valueOf(e.getMessage()));
        } catch (SAXException | ParserConfigurationException e) {
            throw source.error("not readable as XML: " + e.getMessage());
        }
        SvgElement root = builder.open.element().children().get(0);
        if (!root.name().equals("svg")) {
            throw source.error(root.line(), "the root element is <" + root.name() + ">, not <svg>");
        }
        return root;
    }

    /** Empty when the attribute is absent. */
    String get(String attribute) {
        return attributes.getOrDefault(attribute, "").strip();
    }

    /** This element and all below it. */
    Stream<SvgElement> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(SvgElement::all));
    }

    private static final class Builder extends DefaultHandler {
        private final Deque<SvgElement> open = new ArrayDeque<>();
        private @Nullable Locator locator;

        Builder() {
            open.push(new SvgElement("", Map.of(), new ArrayList<>(), new StringBuilder(), 0));
        }

        @Override
        public void setDocumentLocator(Locator value) {
            locator = value;
        }

        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) throws SAXException {
            if (open.size() > DEEPEST) {
                throw new SAXParseException("elements nest more than " + DEEPEST + " deep", locator);
            }
            Map<String, String> values = new HashMap<>();
            for (int i = 0; i < attributes.getLength(); i++) {
                values.put(withoutPrefix(attributes.getQName(i)), attributes.getValue(i));
            }
            int line = locator == null ? 0 : locator.getLineNumber();
            SvgElement element =
                    new SvgElement(withoutPrefix(name), values, new ArrayList<>(), new StringBuilder(0), line);
            open.element().children().add(element);
            open.push(element);
        }

        @Override
        public void endElement(String uri, String local, String name) {
            open.pop();
        }

        @Override
        public void characters(char[] text, int start, int length) {
            if (open.element().name().equals("style")) {
                open.element().text().append(text, start, length);
            }
        }

        private static String withoutPrefix(String name) {
            return name.startsWith("sodipodi:") || name.equals("inkscape:version")
                    ? name
                    : name.substring(name.indexOf(':') + 1);
        }
    }
}
