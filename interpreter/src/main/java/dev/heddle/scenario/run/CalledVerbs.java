package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.provider.builtin.Books;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.Wiring;
import dev.heddle.source.Element;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every verb that a scenario can come to call, which says how it can be explored. */
public final class CalledVerbs {
    private final Wiring wiring;
    private final Set<String> verbs;

    public CalledVerbs(Resource.Scenario scenario, Setting setting) {
        this(scenario, new Wiring(setting, scenario.providers()));
    }

    CalledVerbs(Resource.Scenario scenario, Wiring wiring) {
        this.wiring = wiring;
        this.verbs = Stream.concat(scenario.allSteps(), wiring.teardownOf(scenario).stream())
                .flatMap(step -> verbs(step.verb(), step.with(), wiring))
                .collect(Collectors.toSet());
    }

    /** A verb with all that it calls. One that is only known once it is filled in is given as <code>${</code>. */
    private static Stream<String> verbs(String run, @Nullable Element with, Wiring wiring) {
        // Only without problems are composed verbs sure not to recurse.
        Callee callee = wiring.problems().isEmpty() ? wiring.resolve(run).orElse(null) : null;
        Stream<String> inner = Stream.empty();
        if (callee instanceof Callee.OfComposed composed) {
            inner = ScenarioStep.flattened(composed.verb().body())
                    .flatMap(step -> verbs(step.verb(), step.with(), wiring));
        } else if (Builtin.named(run) == Builtin.WAIT_UNTIL) {
            inner = with instanceof Element.Mapping named && named.get("probe") instanceof Element.Mapping probe
                    ? verbs(probe.text("run"), probe.given("with"), wiring)
                    : Stream.of("${");
        }
        return Stream.concat(Stream.of(run), inner);
    }

    /** Whether one is {@code parallel}, even within a composed verb. */
    public boolean haveBranches() {
        return verbs.contains(Builtin.PARALLEL.signature.name());
    }

    /** Whether all that they do is in memory. Tasks and samples need time to pass, so they are not. */
    public boolean canBeSimulated() {
        return wiring.problems().isEmpty() && verbs.stream().allMatch(verb -> !verb.contains("${") && isInMemory(verb));
    }

    private boolean isInMemory(String verb) {
        return switch (wiring.resolve(verb).orElse(null)) {
            case null -> true;
            case Callee.OfComposed _ -> true;
            case Callee.OfProvider provided ->
                provided.type().equals(Books.TYPE)
                        && !requireNonNull(wiring.natives().get(provided.instance()))
                                .config()
                                .containsKey(Books.URL);
            case Callee.OfBuiltin(Builtin builtin) -> builtin != Builtin.BACKGROUND && builtin != Builtin.SAMPLE;
        };
    }

    boolean use(String instance) {
        return verbs.stream().anyMatch(verb -> verb.replaceFirst("\\..*", "").equals(instance));
    }
}
