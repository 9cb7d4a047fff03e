package standin.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A node of the YAML that descriptors and settings use: nested maps, one-line scalars, and lists of those. */
final class Yaml {
    final Map<String, Yaml> children = new LinkedHashMap<>();
    final List<String> items = new ArrayList<>();
    private final int indent;
    private final String scalar;

    private Yaml(int indent, String value) {
        this.indent = indent;
        boolean list = value.startsWith("[") && value.endsWith("]");
        scalar = list || value.isEmpty() || value.equals("null") ? null : unquote(value);
        if (list && value.length() > 2) {
            for (String item : value.substring(1, value.length() - 1).split(",")) {
                items.add(unquote(item.trim()));
            }
        }
    }

    /** Reads a file of settings, which is first written with its defaults if it is missing. */
    static Yaml settings(String name, String defaults) throws IOException {
        Path file = Path.of(name);
        if (!Files.exists(file)) {
            Files.writeString(file, defaults);
        }
        return parse(Files.readString(file));
    }

    static Yaml parse(String text) {
        Yaml root = new Yaml(-1, "");
        Deque<Yaml> open = new ArrayDeque<>(List.of(root));
        for (String line : text.split("\n")) {
            String content = line.strip();
            if (content.startsWith("- ")) {
                open.peek().items.add(unquote(content.substring(2).strip()));
            } else if (!content.startsWith("#") && content.contains(":")) {
                int colon = content.indexOf(':');
                Yaml node = new Yaml(line.indexOf(content), content.substring(colon + 1).strip());
                while (open.peek().indent >= node.indent) {
                    open.pop();
                }
                open.peek().children.put(unquote(content.substring(0, colon)), node);
                open.push(node);
            }
        }
        return root;
    }

    Yaml get(String key) {
        return children.getOrDefault(key, new Yaml(0, ""));
    }

    String or(String fallback) {
        return scalar == null ? fallback : scalar;
    }

    private static String unquote(String value) {
        boolean quoted = value.length() >= 2 && (value.startsWith("\"") || value.startsWith("'"));
        return quoted ? value.substring(1, value.length() - 1) : value;
    }
}
