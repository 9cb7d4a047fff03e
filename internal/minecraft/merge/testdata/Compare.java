import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * Reads triples of a file, content and their merge, separated by NUL, as Paper would. Prints each merge that does not
 * mean what the other two do together, and at last how many do.
 */
public class Compare {
    public static void main(String[] args) throws Exception {
        String[] texts = new String(Files.readAllBytes(Path.of(args[0])), StandardCharsets.UTF_8).split("\0", -1);
        int right = 0;
        for (int i = 0; i + 2 < texts.length; i += 3) {
            Object want = merge(load(texts[i]), load(texts[i + 1]));
            Object got = load(texts[i + 2]);
            if (want.equals(got)) {
                right++;
            } else {
                System.out.printf("file:%n%s%ncontent:%n%s%nmerged:%n%s%ngot  %s%nwant %s%n", texts[i], texts[i + 1], texts[i + 2], got, want);
            }
        }
        System.out.println(right + " right");
    }

    private static Object load(String text) {
        return new Yaml(new SafeConstructor(new LoaderOptions())).load(text);
    }

    private static Object merge(Object base, Object patch) {
        if (!(base instanceof Map<?, ?> old && patch instanceof Map<?, ?> changes)) {
            return patch;
        }
        Map<Object, Object> merged = new HashMap<>(old);
        changes.forEach((key, value) -> merged.put(key, merge(old.get(key), value)));
        return merged;
    }
}
