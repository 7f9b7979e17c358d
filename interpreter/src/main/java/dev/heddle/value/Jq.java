package dev.heddle.value;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Runs jq programs, and keeps them compiled. Safe for several threads. */
public final class Jq {
    private static final int MAX_CACHED = 20_000;
    private static final Pattern PLAIN_PATH = Pattern.compile("(?:\\.[A-Za-z_][A-Za-z0-9_]*+)++");

    interface Program {
        JsonNode first(JsonNode input, Map<String, JsonNode> variables, BooleanSupplier cancelled) throws StepFailure;
    }

    private final Map<String, Program> compiled = new ConcurrentHashMap<>();
    private final Map<String, List<RootPaths.Found>> paths = new ConcurrentHashMap<>();

    /** The program's first result, or null's value if it has none. */
    public JsonNode first(String program, JsonNode input, Map<String, JsonNode> variables, BooleanSupplier cancelled)
            throws StepFailure {
        try {
            return compile(program).first(input, variables, cancelled);
        } catch (StepFailure e) {
            throw new StepFailure("jq `" + program.strip() + "`: " + e.getMessage());
        }
    }

    /** The paths that the program reads from its input. */
    public List<RootPaths.Found> rootPaths(String program) {
        if (paths.size() >= MAX_CACHED) {
            paths.clear();
        }
        return paths.computeIfAbsent(program, RootPaths::in);
    }

    /** Why the program does not compile, if it does not. */
    public Optional<String> problem(String program) {
        try {
            compile(program);
            return Optional.empty();
        } catch (StepFailure e) {
            return Optional.of(e.getMessage());
        }
    }

    private Program compile(String text) throws StepFailure {
        Program program = compiled.get(text);
        if (program == null) {
            String stripped = text.strip();
            // Most programs are plain paths, and loading the library costs more than a short run does.
            program = stripped.equals(".") || PLAIN_PATH.matcher(stripped).matches()
                    ? path(stripped)
                    : JqLibrary.compile(stripped);
            if (compiled.size() >= MAX_CACHED) {
                compiled.clear();
            }
            compiled.put(text, program);
        }
        return program;
    }

    private static Program path(String text) {
        List<String> fields = Arrays.stream(text.split("\\.", -1))
                .filter(field -> !field.isEmpty())
                .toList();
        return (input, _, _) -> {
            JsonNode value = input;
            for (String field : fields) {
                if (!value.isObject() && !value.isNull()) {
                    throw new StepFailure(Values.json(value) + " is not a map, so it has no `" + field + "`");
                }
                value = requireNonNullElse(value.get(field), Values.NULL);
            }
            return value;
        };
    }
}
