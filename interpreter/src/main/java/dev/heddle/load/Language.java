package dev.heddle.load;

import dev.heddle.source.JsonReader;
import dev.heddle.source.Parsed;
import dev.heddle.source.ToonReader;
import dev.heddle.source.YamlReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** How a file is written, which its name says. */
public enum Language {
    BOOK,
    JSON,
    YAML,
    TOON,
    PLAIN;

    public static Language of(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".book" -> BOOK;
            case ".json" -> JSON;
            case ".yml", ".yaml" -> YAML;
            case ".toon" -> TOON;
            default -> PLAIN;
        };
    }

    /** The documents of a text; none unless the language is one of data. */
    public List<Parsed> read(String text) {
        return switch (this) {
            case JSON -> List.of(JsonReader.read(text));
            case YAML -> YamlReader.read(text);
            case TOON -> List.of(ToonReader.read(text));
            case BOOK, PLAIN -> List.of();
        };
    }
}
