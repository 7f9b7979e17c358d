package dev.heddle.provider;

import dev.heddle.time.Cancellation;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.StepFailure;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One call of a verb.
 *
 * @param branch equal for all calls from one branch of a {@code parallel} block, and null outside any
 */
public record Call(
        Args args,
        Cancellation cancellation,
        Timekeeper time,
        Samples.Listener listener,
        @Nullable Object branch) {
    /** Blocking work, which is interrupted and left behind if the call is cancelled. */
    public interface Blocking<T> {
        T run() throws StepFailure, InterruptedException;
    }

    /** The default limit applies only if neither the step nor the scenario has a deadline. */
    public Observation blocking(double defaultLimitSeconds, Blocking<Observation> work) throws StepFailure {
        return cancellation.hasDeadline() ? blocking(work) : blockingAtMost(defaultLimitSeconds, work);
    }

    public Observation blockingAtMost(double seconds, Blocking<Observation> work) throws StepFailure {
        try (Cancellation limited = cancellation.within(seconds, "the call", time)) {
            return new Call(args, limited, time, listener, branch).blocking(work);
        }
    }

    public Observation blocking(Blocking<Observation> work) throws StepFailure {
        return await(cancellation, work);
    }

    public static <T> T await(Cancellation cancellation, Blocking<T> work) throws StepFailure {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread worker = Thread.startVirtualThread(() -> {
            try {
                result.complete(work.run());
            } catch (StepFailure | InterruptedException | RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
        if (!cancellation.await(result)) {
            worker.interrupt();
            throw new Cancelled(cancellation);
        }
        if (result.isCompletedExceptionally() && result.exceptionNow() instanceof StepFailure failure) {
            // Cancelling can break the work's connection before the wait hears of it.
            throw cancellation.isCancelled() ? new Cancelled(cancellation) : failure;
        }
        return result.join();
    }
}
