package dev.heddle.app.cli;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Keeps a database's URL that was typed in the wrong place, and with it a password, out of messages and reports. */
final class StrayUrls {
    private static final Pattern URL = Pattern.compile(
            "(jdbc:(?=postgresql|mysql|mariadb)|(?:postgres(?:ql)?|mysql|mariadb)://).*", Pattern.DOTALL);

    private StrayUrls() {}

    static Path path(String word) {
        if (URL.matcher(word).matches()) {
            throw new TypeConversionException("this is a database's URL, which goes after --on");
        }
        return Path.of(word);
    }

    /** The message, with only the scheme of each URL that it quotes from the arguments. */
    static String hidden(String message, String... args) {
        String hidden = message;
        for (String arg : args) {
            Matcher url = URL.matcher(arg);
            if (url.find()) {
                hidden = hidden.replace(url.group(), url.group(1) + "…");
            }
        }
        return hidden;
    }
}
