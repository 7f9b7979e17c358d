package dev.heddle.load;

import java.nio.file.Path;
import java.util.Locale;

/** How a file is written, which its name says. */
public enum Language {
    BOOK,
    JSON,
    YAML,
    PLAIN;

    public static Language of(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".book" -> BOOK;
            case ".json" -> JSON;
            case ".yml", ".yaml" -> YAML;
            default -> PLAIN;
        };
    }
}
