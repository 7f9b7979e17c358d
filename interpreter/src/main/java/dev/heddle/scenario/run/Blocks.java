package dev.heddle.scenario.run;

import dev.heddle.journal.StepRef;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.time.Cancellation;
import dev.heddle.value.Interpolation;
import dev.heddle.value.StepFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** {@code parallel} and {@code repeat} in a plain run. */
final class Blocks {

    private final Stage stage;
    private final Steps steps;
    private final Semaphore liveBranches = new Semaphore(Block.MAX_LIVE_BRANCHES);

    Blocks(Stage stage, Steps steps) {
        this.stage = stage;
        this.steps = steps;
    }

    Ending run(ScenarioStep step, StepRef ref, Frame frame, Interpolation interpolation, Cancellation cancellation) {
        try {
            Block block = Block.of(step, interpolation);
            return block.isParallel()
                    ? parallel(block, ref, frame, cancellation)
                    : repeat(block, ref, frame, cancellation);
        } catch (StepFailure e) {
            return Ending.fail(e);
        }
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
                return first.or(Ending.fail(cancellation.why()));
            }
            ScenarioStep step = list.get(i);
            Ending ending = steps.run(
                    step,
                    steps.ref(step, frame, block.id() + "/" + lane + "/" + i, block.id(), lane),
                    frame,
                    cancellation);
            if (ending.failed() && !first.failed()) {
                first = ending.of(step, lane);
            }
        }
        return first;
    }

    private Ending parallel(Block block, StepRef ref, Frame frame, Cancellation cancellation) {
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
                                Block.branch(branch),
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
                .reduce(Ending.PASS, Ending::or)
                .or(admitted == count ? Ending.PASS : Block.tooWide(admitted));
    }

    private Ending repeat(Block block, StepRef ref, Frame frame, Cancellation cancellation) {
        Ending first = Ending.PASS;
        for (long pass = 1; pass <= (stage.dryRun ? 1 : block.times()); pass++) {
            int tasksBefore = frame.tasksStarted.size();
            Ending ending =
                    list(block.lists().getFirst(), ref, Block.pass(pass), block.stopOnFail(), frame, cancellation);
            if (ending.failed()) {
                stage.tasks.abandon(frame.tasksStarted.subList(tasksBefore, frame.tasksStarted.size()), frame.sink);
                first = first.or(ending);
                if (block.stopOnFail() || cancellation.isCancelled()) {
                    break;
                }
            }
        }
        return first;
    }
}
