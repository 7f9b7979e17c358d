package dev.heddle.app.cli;

import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.TagExpression;
import dev.heddle.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import picocli.CommandLine.Option;

/** Which scenarios the user asked for. */
final class Selection {
    @Option(names = "--only", paramLabel = "NAME", description = "Run only this scenario or suite. Repeatable.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--include-tags",
            paramLabel = "EXPR",
            description = "Keep those whose tags match, as in 'smoke & !slow'.")
    private String include = "";

    @Option(names = "--exclude-tags", paramLabel = "EXPR", description = "Then drop those whose tags match.")
    private String exclude = "";

    private final Set<String> seen = new TreeSet<>();
    private Predicate<Set<String>> tagsFit = _ -> true;

    void parse() throws CannotRun {
        Predicate<Set<String>> kept = include.isBlank() ? _ -> true : TagExpression.parse(include);
        tagsFit =
                exclude.isBlank() ? kept : kept.and(TagExpression.parse(exclude).negate());
    }

    boolean narrows() {
        return !only.isEmpty() || !include.isBlank() || !exclude.isBlank();
    }

    boolean wants(String name, String suite, Set<String> tags) {
        seen.addAll(List.of(name, suite));
        return (only.isEmpty() || only.contains(name) || only.contains(suite)) && tagsFit.test(tags);
    }

    /** Call it once every scenario has been offered to {@link #wants}. */
    void requireKnownNames() throws CannotRun {
        for (String name : only) {
            if (!seen.contains(name)) {
                throw new CannotRun("there is no scenario or suite `" + name + "`."
                        + Words.nearest(name, seen)
                                .map(nearest -> " Did you mean `" + nearest + "`?")
                                .orElse(""));
            }
        }
    }
}
