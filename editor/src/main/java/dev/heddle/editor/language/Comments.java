package dev.heddle.editor.language;

import dev.heddle.load.Language;
import java.util.List;

/** Turning lines into comments and back. */
public final class Comments {
    private Comments() {}

    public static boolean existIn(Language language) {
        return language == Language.BOOK || language == Language.YAML || language == Language.TOON;
    }

    /** Uncomments the lines if all are comments, and otherwise comments all at their least indentation. */
    public static String toggled(String lines) {
        List<String> filled = lines.lines().filter(line -> !line.isBlank()).toList();
        if (filled.stream().allMatch(line -> line.stripLeading().startsWith("#"))) {
            return Indentation.eachLine(lines, line -> line.replaceFirst("# ?", ""));
        }
        int column = filled.stream()
                .mapToInt(line -> Indentation.of(line).length())
                .min()
                .orElse(0);
        return Indentation.eachLine(
                lines, line -> line.isBlank() ? line : line.substring(0, column) + "# " + line.substring(column));
    }
}
