package dev.heddle.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to start.
 *
 * @param environment added to Heddle's own
 */
public record Command(List<String> words, Path folder, Map<String, String> environment) {
    public static Command shell(String script, Path folder, Map<String, String> environment) {
        return new Command(List.of("sh", "-c", script), folder, environment);
    }
}
