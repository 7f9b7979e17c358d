package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.journal.StepRef;
import dev.heddle.journal.StepVerdict;
import dev.heddle.provider.Args;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.source.Element;
import dev.heddle.time.Cancellation;
import dev.heddle.value.Interpolation;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code parallel} and {@code repeat}. */
final class Blocks {
    private static final int MAX_LIVE_BRANCHES = 64;

    private final Stage stage;
    private final Steps steps;
    private final Semaphore liveBranches = new Semaphore(MAX_LIVE_BRANCHES);

    Blocks(Stage stage, Steps steps) {
        this.stage = stage;
        this.steps = steps;
    }

    Ending run(ScenarioStep block, StepRef ref, Frame frame, Interpolation interpolation, Cancellation cancellation) {
        try {
            Args args = settings(block, interpolation);
            if (block.lists().isEmpty() || block.lists().stream().anyMatch(List::isEmpty)) {
                return Ending.fail(
                        block.builtin() == Builtin.PARALLEL
                                ? "`branches` must be a list of lists of steps, none empty"
                                : "`do` must be a list of steps");
            }
            return block.builtin() == Builtin.PARALLEL
                    ? parallel(block, ref, frame, cancellation)
                    : repeat(block, args, ref, frame, cancellation);
        } catch (StepFailure e) {
            return Ending.fail(e);
        }
    }

    /** The arguments other than the steps, which are interpolated only when they are reached. */
    static Args settings(ScenarioStep block, Interpolation interpolation) throws StepFailure {
        ObjectNode settings = Values.object();
        for (Element.Entry entry :
                block.with() instanceof Element.Mapping named ? named.entries() : List.<Element.Entry>of()) {
            boolean steps = entry.name().equals("do") || entry.name().equals("branches");
            settings.set(entry.name(), steps ? Values.NULL : interpolation.of(entry.value()));
        }
        return requireNonNull(block.builtin()).signature.bind(settings);
    }

    /** Gives the first failure, or a pass. */
    private Ending list(
            List<ScenarioStep> list,
            StepRef block,
            String lane,
            boolean stopOnFail,
            Frame frame,
            Cancellation cancellation) {
        Ending first = Ending.PASS;
        for (int i = 0; i < list.size() && !(first.failed() && stopOnFail); i++) {
            if (cancellation.isCancelled()) {
                return first.failed() ? first : Ending.fail(cancellation.why());
            }
            ScenarioStep step = list.get(i);
            Ending ending = steps.run(
                    step,
                    steps.ref(step, frame, block.id() + "/" + lane + "/" + i, block.id(), lane),
                    frame,
                    cancellation);
            if (ending.failed() && !first.failed()) {
                first = new Ending(
                        StepVerdict.FAIL, lane + ", " + step.label() + ": " + ending.words(), ending.timedOut());
            }
        }
        return first;
    }

    private Ending parallel(ScenarioStep block, StepRef ref, Frame frame, Cancellation cancellation) {
        int count = block.lists().size();
        // All are admitted before any starts, so that a quick branch cannot make room for a later one.
        int admitted = 0;
        while (admitted < count && liveBranches.tryAcquire()) {
            admitted++;
        }
        List<Frame> frames = Stream.generate(frame::branch).limit(admitted).toList();
        List<CompletableFuture<Ending>> endings = new ArrayList<>();
        try (ExecutorService branches = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < admitted; i++) {
                int branch = i;
                endings.add(CompletableFuture.supplyAsync(
                        () -> list(
                                block.lists().get(branch),
                                ref,
                                "branch " + (branch + 1),
                                true,
                                frames.get(branch),
                                cancellation),
                        branches));
            }
        } finally {
            liveBranches.release(admitted);
        }
        frames.forEach(frame::join);
        return endings.stream()
                .map(CompletableFuture::join)
                .filter(Ending::failed)
                .findFirst()
                .orElse(
                        admitted == count
                                ? Ending.PASS
                                : Ending.fail("branch " + (admitted + 1) + " did not run: the limit is "
                                        + MAX_LIVE_BRANCHES + " branches at once"));
    }

    static long times(Args args) throws StepFailure {
        JsonNode times = Values.num(args.value("times"));
        if (times == null || !times.isIntegralNumber() || times.longValue() < 1) {
            throw args.wrong("times", "a whole number, 1 or more");
        }
        return times.longValue();
    }

    private Ending repeat(ScenarioStep block, Args args, StepRef ref, Frame frame, Cancellation cancellation)
            throws StepFailure {
        long times = times(args);
        boolean stopOnFail = args.flag("stopOnFail", true);
        Ending first = Ending.PASS;
        for (long pass = 1; pass <= (stage.dryRun ? 1 : times); pass++) {
            int tasksBefore = frame.tasksStarted.size();
            Ending ending = list(block.lists().getFirst(), ref, "pass " + pass, stopOnFail, frame, cancellation);
            if (ending.failed()) {
                stage.tasks.abandon(frame.tasksStarted.subList(tasksBefore, frame.tasksStarted.size()), frame.sink);
                first = first.failed() ? first : ending;
                if (stopOnFail || cancellation.isCancelled()) {
                    break;
                }
            }
        }
        return first;
    }
}
