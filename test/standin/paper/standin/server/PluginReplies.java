package standin.server;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The replies to `plugins` and `version NAME`, colour codes included. */
final class PluginReplies {
    private static final int NAMES_PER_LINE = 10;

    private PluginReplies() {}

    static String list(List<PluginJar> jars, Build build) {
        List<PluginJar> sorted = new ArrayList<>(jars);
        sorted.sort(Comparator.comparing(jar -> jar.descriptor.name(), String.CASE_INSENSITIVE_ORDER));
        List<String> paper = new ArrayList<>();
        List<String> bukkit = new ArrayList<>();
        for (PluginJar jar : sorted) {
            String legacy = jar.descriptor.apiVersion() == null ? "§x§f§f§d§4§2§a*" : "";
            (jar.descriptor.paper() ? paper : bukkit).add(legacy + (jar.enabled ? "§a" : "§c") + jar.descriptor.name());
        }
        boolean modern = build.atLeast("1.21.4");
        boolean counts = modern && !paper.isEmpty() && !bukkit.isEmpty();
        return (modern ? "§x§3§4§9§f§d§aℹ " : "") + "§fServer Plugins (" + jars.size() + "):\n"
                + group("§x§0§2§8§8§d§1Paper Plugins", paper, counts)
                + group("§x§e§d§8§1§0§6Bukkit Plugins", bukkit, counts);
    }

    private static String group(String heading, List<String> names, boolean count) {
        if (names.isEmpty()) {
            return "";
        }
        StringBuilder out = new StringBuilder(heading + (count ? " (" + names.size() + ")" : "") + ":\n");
        for (int i = 0; i < names.size(); i += NAMES_PER_LINE) {
            List<String> line = names.subList(i, Math.min(i + NAMES_PER_LINE, names.size()));
            out.append(i == 0 ? " §8- " : " ").append(String.join("§r, ", line)).append('\n');
        }
        return out.toString();
    }

    /** With no exact match, any loaded plugin whose name contains the text answers. */
    static String version(List<PluginJar> jars, String name) {
        String wanted = name.toLowerCase(Locale.ROOT);
        Descriptor match = null;
        for (PluginJar jar : jars) {
            String candidate = jar.descriptor.name().toLowerCase(Locale.ROOT);
            if (jar.instance != null && (candidate.equals(wanted) || match == null && candidate.contains(wanted))) {
                match = jar.descriptor;
            }
        }
        if (match == null) {
            return "This server is not running any plugin by that name.\nUse /plugins to get a list of plugins.\n";
        }
        return "§a" + match.name() + "§r version §a" + match.version() + "\n";
    }
}
