package dev.heddle.scenario;

import dev.heddle.crash.Workflow;
import java.util.Collections;
import java.util.List;

/** The system that a crash test is of. */
public sealed interface CrashSubject {
    /** {@code effects} has the steps of each item, by its place; empty for most. */
    record OfWorkflow(Workflow workflow, List<List<ScenarioStep>> effects) implements CrashSubject {
        public static OfWorkflow of(Workflow workflow) {
            return new OfWorkflow(workflow, Collections.nCopies(workflow.items().size(), List.of()));
        }
    }

    record OfCommand(String script, double timeoutSeconds) implements CrashSubject {}

    record OfClass(String name, List<String> classpath) implements CrashSubject {}
}
