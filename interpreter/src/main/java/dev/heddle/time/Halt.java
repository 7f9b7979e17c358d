package dev.heddle.time;

/** The user's way to end a run. The first request skips to teardown, and the second cuts that short too. */
public final class Halt {
    private final Cancellation work = new Cancellation();
    private final Cancellation teardown = new Cancellation();

    public synchronized void request() {
        (work.isCancelled() ? teardown : work).cancel(Cancellation.Why.STOPPED);
    }

    /** Until the handle is closed, an exit of the process first asks this to halt, and waits for the calling thread. */
    public Cancellation.Handle onExit() {
        Thread runner = Thread.currentThread();
        Thread hook = new Thread(() -> {
            request();
            try {
                runner.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        return () -> {
            if (hook.getState() == Thread.State.NEW) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        };
    }

    public boolean isRequested() {
        return work.isCancelled();
    }

    public Cancellation work() {
        return work;
    }

    public Cancellation teardown() {
        return teardown;
    }
}
