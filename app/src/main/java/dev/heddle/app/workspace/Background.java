package dev.heddle.app.workspace;

import dev.heddle.time.Halt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Runs what touches the outside world, one job at a time, since runs of a real system share its ports. */
public final class Background {
    private static final long TICK_MS = 80;

    public enum State {
        IDLE,
        RUNNING,
        STOPPING
    }

    interface Job {
        /** What is handed to {@code ui} is done on the UI thread in batches, so that a flood of events cannot swamp it. */
        void run(Halt halt, Executor ui);
    }

    private final Executor ui;
    private final Semaphore turn = new Semaphore(1, true);
    private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    private final List<Runnable> tickActions = new ArrayList<>();
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.IDLE);
    private Halt halt = new Halt();
    private int jobs;
    private boolean ticking;

    public Background(Executor ui) {
        this.ui = ui;
    }

    public ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    public boolean isBusy() {
        return state.get() != State.IDLE;
    }

    /** The action follows each batch. */
    void onTick(Runnable action) {
        tickActions.add(action);
    }

    /** For progress that comes faster than it can be drawn: of the values in one batch, only the last is shown. */
    static <T> Consumer<T> newest(Executor ui, Consumer<T> show) {
        AtomicReference<Optional<T>> waiting = new AtomicReference<>(Optional.empty());
        return value -> {
            if (waiting.getAndSet(Optional.of(value)).isEmpty()) {
                ui.execute(() -> waiting.getAndSet(Optional.empty()).ifPresent(show));
            }
        };
    }

    void start(Job job) {
        if (jobs++ == 0) {
            halt = new Halt();
            state.set(State.RUNNING);
        }
        Halt own = halt;
        Thread.ofPlatform().name("heddle-run").start(() -> {
            turn.acquireUninterruptibly();
            try (var _ = own.onExit()) {
                job.run(own, queue::add);
            } finally {
                turn.release();
                ui.execute(() -> {
                    drain();
                    if (--jobs == 0) {
                        state.set(State.IDLE);
                    }
                });
            }
        });
        if (!ticking) {
            tick();
        }
    }

    private void tick() {
        ticking = isBusy();
        if (ticking) {
            CompletableFuture.delayedExecutor(TICK_MS, TimeUnit.MILLISECONDS, ui)
                    .execute(this::tick);
            drain();
        }
    }

    private void drain() {
        for (int waiting = queue.size(); waiting > 0; waiting--) {
            Optional.ofNullable(queue.poll()).ifPresent(Background::attempt);
        }
        tickActions.forEach(Background::attempt);
    }

    /** A view that fails must not leave the run busy for ever, since the window cannot close until it ends. */
    private static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | StackOverflowError e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }

    /** The first call goes to teardown or rollbacks, and the second cuts them short. */
    public void stop() {
        if (isBusy()) {
            state.set(State.STOPPING);
            Thread.startVirtualThread(halt::request);
        }
    }
}
