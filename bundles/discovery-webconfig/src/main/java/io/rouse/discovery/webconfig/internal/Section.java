package io.rouse.discovery.webconfig.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One section of a file, such as its connection strings.
 *
 * @param inherited whether it reaches the applications below the path that it is for
 * @param locked whether it forbids later sections of its kind
 * @param entries its children since the last {@code <clear/>}, by their names in lower case
 */
record Section(
        Section.Kind kind,
        Element element,
        boolean inherited,
        boolean locked,
        boolean clears,
        Map<String, List<Element>> entries) {

    enum Kind {
        CONNECTION_STRINGS("connectionStrings"),
        BEHAVIORS("system.serviceModel/behaviors"),
        SERVICES("system.serviceModel/services"),
        HTTP_RUNTIME("system.web/httpRuntime"),
        SERVICE_MANAGEMENT("microsoft.applicationServer/hosting/serviceManagement");

        private final String path;

        Kind(String path) {
            this.path = path;
        }

        List<Element> in(Element container) {
            List<Element> found = List.of(container);
            for (String step : path.split("/", -1)) {
                found.forEach(Kind::requireInline);
                found = found.stream()
                        .flatMap(group -> group.children(step).stream())
                        .toList();
            }
            return found;
        }

        private static void requireInline(Element group) {
            if (!group.text("configSource").isEmpty()) {
                throw group.refuse(
                        "<" + group.name() + "> has a configSource, which only a section can have.",
                        "Put the configSource on a section inside it.");
            }
        }
    }

    static Section of(Kind kind, Element element, boolean inherited, boolean locked) {
        Map<String, List<Element>> entries = new HashMap<>();
        boolean clears = false;
        for (Element child : element.children()) {
            if (child.is("clear")) {
                clears = true;
                entries.clear();
            } else {
                entries.computeIfAbsent(Element.fold(child.text("name")), name -> new ArrayList<>())
                        .add(child);
            }
        }
        return new Section(kind, element, inherited, locked, clears, entries);
    }

    boolean encrypted() {
        return !element.text("configProtectionProvider").isEmpty()
                || !element.children("EncryptedData").isEmpty();
    }

    Refusal refuseAsEncrypted() {
        return element.refuse(
                "The section <" + element.name() + "> is encrypted, with a key that only Windows has.",
                "Decrypt it with aspnet_regiis -pdf. A password can stay out of the file: see store.NAME.password.file.");
    }
}
