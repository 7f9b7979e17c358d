package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.provider.Args;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.source.Element;
import dev.heddle.value.BadArgument;
import dev.heddle.value.Interpolation;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A {@code parallel} or a {@code repeat} that has been reached. A plain run and an exploration both take it from here.
 *
 * @param lists its branches, or its {@code do} alone
 */
record Block(boolean isParallel, List<List<ScenarioStep>> lists, long times, boolean stopOnFail) {
    static final int MAX_LIVE_BRANCHES = 64;

    /** Its steps are interpolated only when they are reached. */
    static Block of(ScenarioStep step, Interpolation interpolation) throws StepFailure {
        ObjectNode settings = Values.object();
        for (Element.Entry entry :
                step.with() instanceof Element.Mapping named ? named.entries() : List.<Element.Entry>of()) {
            boolean steps = entry.name().equals("do") || entry.name().equals("branches");
            settings.set(entry.name(), steps ? Values.NULL : interpolation.of(entry.value()));
        }
        Args args = requireNonNull(step.builtin()).signature.bind(settings);
        boolean parallel = step.builtin() == Builtin.PARALLEL;
        if (step.lists().isEmpty() || step.lists().stream().anyMatch(List::isEmpty)) {
            throw new BadArgument(
                    parallel
                            ? "`branches` must be a list of lists of steps, none empty"
                            : "`do` must be a list of steps");
        }
        return new Block(parallel, step.lists(), parallel ? 1 : times(args), args.flag("stopOnFail", true));
    }

    private static long times(Args args) throws StepFailure {
        JsonNode times = Values.num(args.value("times"));
        if (times == null || !times.isIntegralNumber() || times.longValue() < 1) {
            throw args.wrong("times", "a whole number, 1 or more");
        }
        return times.longValue();
    }

    /** The lane of the branch with this index. */
    static String branch(int index) {
        return "branch " + (index + 1);
    }

    /** Passes count from 1. */
    static String pass(long number) {
        return "pass " + number;
    }

    static Ending tooWide(int branch) {
        return Ending.fail(branch(branch) + " did not run: the limit is " + MAX_LIVE_BRANCHES + " branches at once");
    }
}
