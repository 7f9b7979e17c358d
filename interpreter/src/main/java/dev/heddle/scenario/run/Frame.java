package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.provider.Observation;
import dev.heddle.scenario.Section;
import dev.heddle.source.Words;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.TreePMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What one strand of steps can see and has bound: the scenario itself, a branch, a task or a composed verb's body. */
final class Frame {
    final Sink sink;
    final Section section;
    final String phase;
    final boolean inTask;

    /** The row of the composed verb whose body this is. Its steps have no rows of their own. */
    final @Nullable Row caller;

    /** The tasks started here, so that a failed pass can cancel its own. */
    final List<String> tasksStarted = new ArrayList<>();

    /** The labels of the assertions that passed here. */
    final List<String> held = new ArrayList<>();

    /** What the last step that ran gave, after its {@code read}. */
    Observation last = Observation.NOTHING;

    /** In an exploration, stands for the branch that this is in, so that a provider can tell its calls from the others'. */
    final @Nullable Object branch;

    private final JsonNode params;
    private final Set<String> written = new HashSet<>();

    /** Persistent, so that a branch or an event can keep it as it is now. */
    private PMap<String, JsonNode> outputs;

    private Frame(
            Sink sink,
            Section section,
            String phase,
            boolean inTask,
            @Nullable Row caller,
            @Nullable Object branch,
            JsonNode params,
            PMap<String, JsonNode> outputs) {
        this.branch = branch;
        this.sink = sink;
        this.section = section;
        this.phase = phase;
        this.inTask = inTask;
        this.caller = caller;
        this.params = params;
        this.outputs = outputs;
    }

    static Frame first(Sink sink) {
        return new Frame(
                sink, Section.SETUP, "", false, null, null, Values.object(), TreePMap.empty(Words.CODE_POINT_ORDER));
    }

    /** For one step of an exploration, which keeps no journal. */
    static Frame of(Section section, @Nullable Object branch, Scope scope) {
        return new Frame(Sink.nowhere(), section, "", false, null, branch, scope.params(), scope.outputs());
    }

    /** What was bound here. */
    Map<String, JsonNode> bound() {
        Map<String, JsonNode> bound = new TreeMap<>(Words.CODE_POINT_ORDER);
        written.forEach(name -> bound.put(name, requireNonNull(outputs.get(name))));
        return bound;
    }

    Frame enter(Section next, String nextPhase) {
        return new Frame(sink, next, nextPhase, false, null, null, params, outputs);
    }

    Frame branch() {
        return new Frame(sink.holding(), section, phase, inTask, caller, null, params, outputs);
    }

    Frame task() {
        return new Frame(sink.holding(), section, phase, true, caller, null, params, outputs);
    }

    Frame body(Row row, JsonNode arguments) {
        return new Frame(sink, section, phase, inTask, row, branch, arguments, TreePMap.empty(Words.CODE_POINT_ORDER));
    }

    void bind(String name, JsonNode value) {
        outputs = outputs.plus(name, value);
        written.add(name);
    }

    void join(Frame branch) {
        branch.sink.releaseTo(sink);
        branch.written.forEach(name -> bind(name, requireNonNull(branch.outputs.get(name))));
        tasksStarted.addAll(branch.tasksStarted);
        held.addAll(branch.held);
    }

    /** The input of {@code ${...}}. */
    ObjectNode input(JsonNode vars, JsonNode env) {
        return Values.object()
                .set("env", env)
                .set("outputs", Values.over(outputs))
                .set("params", params)
                .set("vars", vars);
    }
}
