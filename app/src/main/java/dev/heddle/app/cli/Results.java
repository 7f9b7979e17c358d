package dev.heddle.app.cli;

import dev.heddle.load.LoadedFile;
import dev.heddle.source.JsonOutput;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** What a {@code run} prints: text as it comes, or one JSON value at the end. */
final class Results {
    final Suite suite;

    private final Terminal terminal;
    private final Format format;
    private final boolean single;
    private final Map<Path, Consumer<JsonGenerator>> values = new LinkedHashMap<>();
    private final Set<Path> reported = new HashSet<>();
    private boolean anyText;

    Results(Terminal terminal, Format format, boolean single, Suite suite) {
        this.suite = suite;
        this.terminal = terminal;
        this.format = format;
        this.single = single;
    }

    boolean isJson() {
        return format == Format.JSON;
    }

    boolean isEmpty() {
        return !anyText && values.isEmpty();
    }

    /** The writer for the next block of text, set off from the one before. */
    PrintWriter text(boolean apart) {
        if (anyText && apart) {
            terminal.out().print('\n');
        }
        anyText = true;
        return terminal.out();
    }

    void json(Path file, Consumer<JsonGenerator> value) {
        values.put(file, value);
    }

    /** Prints a file's errors and warnings, once however many others lean on it. */
    void report(LoadedFile file) {
        if (reported.add(file.path())) {
            terminal.report(file.problems());
        }
    }

    void finish() {
        if (isJson() && single) {
            values.values().forEach(value -> JsonOutput.write(terminal.out(), value));
        } else if (isJson()) {
            JsonOutput.write(terminal.out(), this::files);
        }
    }

    private void files(JsonGenerator json) {
        json.writeStartObject();
        json.writeArrayPropertyStart("files");
        values.forEach((file, value) -> {
            json.writeStartObject();
            json.writeStringProperty("file", terminal.shown(file));
            json.writeName("result");
            value.accept(json);
            json.writeEndObject();
        });
        json.writeEndArray();
        json.writeEndObject();
    }
}
