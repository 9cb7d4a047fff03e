package standin.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** A value as SnakeYAML has read it, by the rules of YAML 1.1. It is null where a key is missing. */
record Yaml(Object value) {
    static final Yaml EMPTY = new Yaml(null);

    /** Bytes that are not UTF-8 become replacement characters, as in Bukkit. */
    static Yaml parse(byte[] text) throws IOException {
        return parse(text, new Resolver());
    }

    /** Reads a plugin.yml, in which 1.20 stays text. */
    static Yaml parseKeepingDecimals(byte[] text) throws IOException {
        return parse(text, new Resolver() {
            @Override
            public void addImplicitResolver(Tag tag, Pattern pattern, String first, int limit) {
                if (!tag.equals(Tag.FLOAT)) {
                    super.addImplicitResolver(tag, pattern, first, limit);
                }
            }
        });
    }

    /** The library's facade would also load all that writing needs, which slows every start. */
    private static Yaml parse(byte[] text, Resolver resolver) throws IOException {
        LoaderOptions options = new LoaderOptions();
        SafeConstructor constructor = new SafeConstructor(options);
        StreamReader reader = new StreamReader(new String(text, StandardCharsets.UTF_8));
        try {
            constructor.setComposer(new Composer(new ParserImpl(reader, options), resolver, options));
            return new Yaml(constructor.getSingleData(Object.class));
        } catch (YAMLException | NumberFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Follows a dotted path. */
    Yaml get(String path) {
        Yaml node = this;
        for (String key : path.split("\\.")) {
            node = node.entries().getOrDefault(key, EMPTY);
        }
        return node;
    }

    Map<String, Yaml> entries() {
        Map<String, Yaml> entries = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            for (var entry : map.entrySet()) {
                entries.put(String.valueOf(entry.getKey()), new Yaml(entry.getValue()));
            }
        }
        return entries;
    }

    List<Yaml> items() {
        List<Yaml> items = new ArrayList<>();
        if (value instanceof List<?> list) {
            for (Object item : list) {
                items.add(new Yaml(item));
            }
        }
        return items;
    }

    String text(String fallback) {
        return value == null ? fallback : value.toString();
    }

    /** Like Bukkit's getters, this and `number` take a value of another type for a missing one. */
    boolean flag(boolean fallback) {
        return value instanceof Boolean flag ? flag : fallback;
    }

    long number(long fallback) {
        return value instanceof Number number ? number.longValue() : fallback;
    }

    /** Shows the Java type of every scalar, such as `[Boolean false, String off]`. */
    String describe() {
        List<String> parts = new ArrayList<>();
        if (value instanceof Map) {
            entries().forEach((key, child) -> parts.add(key + ": " + child.describe()));
            return "{" + String.join(", ", parts) + "}";
        }
        if (value instanceof List) {
            items().forEach(item -> parts.add(item.describe()));
            return "[" + String.join(", ", parts) + "]";
        }
        return value == null ? "null" : value.getClass().getSimpleName() + " " + (value instanceof Date date ? date.toInstant() : value);
    }
}
