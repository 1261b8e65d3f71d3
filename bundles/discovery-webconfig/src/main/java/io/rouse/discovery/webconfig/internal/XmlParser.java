package io.rouse.discovery.webconfig.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Turns bytes into elements with their lines. For one thread. */
final class XmlParser {
    static final int MOST_DEPTH = 64;

    private static final Pattern QUOTED = Pattern.compile("\"(?:</)?([^\"]*?)>?\"");

    private final XMLReader reader;
    private int parsed;

    XmlParser() {
        try {
            reader = SAXParserFactory.newDefaultInstance().newSAXParser().getXMLReader();
            reader.setFeature("http://xml.org/sax/features/external-general-entities", false);
            reader.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            reader.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            // Quotations are cut from its messages, and other languages quote in other ways.
            reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("The JDK's XML parser cannot be set up.", e);
        }
    }

    int parsed() {
        return parsed;
    }

    Element parse(Path file, byte[] bytes) {
        parsed++;
        Builder builder = new Builder(file);
        try {
            reader.setContentHandler(builder);
            reader.setErrorHandler(builder);
            reader.setProperty("http://xml.org/sax/properties/lexical-handler", builder);
            reader.parse(new InputSource(new ByteArrayInputStream(bytes)));
            return builder.roots.get(0);
        } catch (SAXException | IOException e) {
            int line = e instanceof SAXParseException at ? Math.max(1, at.getLineNumber()) : 1;
            String reason = e instanceof IOException ? "Its encoding is unknown." : builder.withoutQuotations(e);
            throw new Refusal(
                    file + ":" + line,
                    "The file is not well-formed XML. " + reason,
                    "Finish or mend it, and save it in the encoding that its first line declares."
                            + " In a value, write &amp; for &, &lt; for < and &quot; for a double quote.");
        }
    }

    private static final class Builder extends DefaultHandler2 {
        private final Path file;
        private final List<Element> roots = new ArrayList<>();
        private final Deque<Element> open = new ArrayDeque<>();
        private @Nullable Locator locator;

        Builder(Path file) {
            this.file = file;
        }

        @Override
        public void setDocumentLocator(Locator locator) {
            this.locator = locator;
        }

        @Override
        public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
            throw new Refusal(
                    file + ":" + line(),
                    "The file has a DOCTYPE. No DTD is read, because one can pull in other files.",
                    "Remove the DOCTYPE.");
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) {
            if (open.size() == MOST_DEPTH) {
                throw new Refusal(
                        file + ":" + line(),
                        "Elements are nested past the limit of " + MOST_DEPTH + " levels.",
                        "Look for elements that are not closed.");
            }
            Map<String, String> values = new HashMap<>();
            for (int i = 0; i < attributes.getLength(); i++) {
                values.put(Element.fold(attributes.getQName(i)), attributes.getValue(i));
            }
            Element element =
                    new Element(name.substring(name.indexOf(':') + 1), values, new ArrayList<>(), file, line());
            (open.isEmpty() ? roots : open.getLast().children()).add(element);
            open.addLast(element);
        }

        @Override
        public void endElement(String uri, String localName, String name) {
            open.removeLast();
        }

        private int line() {
            return locator == null ? 1 : locator.getLineNumber();
        }

        /** The parser quotes what it stumbled on, which may be part of a password with a bare ampersand. */
        String withoutQuotations(Exception error) {
            return QUOTED.matcher(String.valueOf(error.getMessage()))
                    .replaceAll(quoted ->
                            open.stream().anyMatch(element -> element.is(quoted.group(1))) ? "$0" : "\"...\"");
        }
    }
}
