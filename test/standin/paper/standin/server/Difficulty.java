package standin.server;

import java.util.Locale;

/** In the order of the numbers that level.dat stores. */
enum Difficulty {
    PEACEFUL, EASY, NORMAL, HARD;

    /** Returns null for an unknown name. */
    static Difficulty named(String name) {
        for (Difficulty difficulty : values()) {
            if (difficulty.name().toLowerCase(Locale.ROOT).equals(name)) {
                return difficulty;
            }
        }
        return null;
    }

    static Difficulty ofProperty(String value) {
        Difficulty difficulty = value.matches("[0-3]") ? values()[Integer.parseInt(value)] : named(value);
        return difficulty == null ? EASY : difficulty;
    }

    String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
