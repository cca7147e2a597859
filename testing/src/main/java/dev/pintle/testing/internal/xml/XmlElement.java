package dev.pintle.testing.internal.xml;

import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** An element that is being built. A character that XML cannot hold becomes U+FFFD. */
public record XmlElement(Element element) {
    private static final Pattern NOT_IN_XML =
            Pattern.compile("[^\\t\\n\\r\\x{20}-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    public static XmlElement root(String name) {
        try {
            Document document = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
            return new XmlElement((Element) document.appendChild(document.createElement(name)));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Adds a child, and returns that. */
    public XmlElement add(String name) {
        return new XmlElement(
                (Element) element.appendChild(element.getOwnerDocument().createElement(name)));
    }

    public XmlElement with(String attribute, Object value) {
        element.setAttribute(attribute, fit(value.toString()));
        return this;
    }

    public void text(String text) {
        element.setTextContent(fit(text));
    }

    /** This element as a whole document, to be stored in UTF-8. */
    public String document() {
        try {
            Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.INDENT, "yes");
            StringWriter text = new StringWriter();
            writer.transform(new DOMSource(element), new StreamResult(text));
            return text.toString().replaceFirst("\\?><", "?>\n<");
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String fit(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("\uFFFD");
    }
}
