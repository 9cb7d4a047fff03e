package standin.server;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** The Paper build that this jar stands in for, from its build.properties. */
record Build(String minecraft, int number, int javaMinimum, int dataVersion, int protocol) {
    static final String COMMIT = "5ca1ab1";

    static Build read() throws IOException {
        Properties values = new Properties();
        try (InputStream in = Build.class.getResourceAsStream("/build.properties")) {
            values.load(in);
        }
        return new Build(
                values.getProperty("minecraft"),
                Integer.parseInt(values.getProperty("build")),
                Integer.parseInt(values.getProperty("javaMinimum")),
                Integer.parseInt(values.getProperty("dataVersion")),
                Integer.parseInt(values.getProperty("protocol")));
    }

    boolean atLeast(String version) {
        return compare(minecraft, version) >= 0;
    }

    /** Says whether this version is at least `first` and older than `end`. */
    boolean between(String first, String end) {
        return atLeast(first) && !atLeast(end);
    }

    String name() {
        return minecraft + "-" + number + "-main@" + COMMIT + " (2026-01-01T00:00:00Z)";
    }

    /** Compares dotted numbers. A missing number is 0. */
    static int compare(String a, String b) {
        String[] left = a.split("\\.");
        String[] right = b.split("\\.");
        for (int i = 0; i < Math.max(left.length, right.length); i++) {
            int order = Integer.compare(part(left, i), part(right, i));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int part(String[] parts, int index) {
        return index < parts.length ? Integer.parseInt(parts[index]) : 0;
    }
}
