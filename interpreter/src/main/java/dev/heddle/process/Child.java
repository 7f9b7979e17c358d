package dev.heddle.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/** A process in a group of its own, so that a signal reaches all that it has started. */
public final class Child {
    private static final Duration POLL = Duration.ofMillis(5);
    private static final Duration AFTER_KILL = Duration.ofSeconds(2);
    private static final Path PROC = Path.of("/proc");

    /** The command waits for one line, so that it cannot end before its output is being read. */
    private static final List<String> GATE = List.of("sh", "-c", "read -r _; exec \"$@\"", "sh");

    private static final Optional<String> SETSID = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(path -> Files.isExecutable(Path.of(path)))
            .findFirst();

    private final Process process;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final CompletableFuture<?> drained;

    /** Once seen, a descendant stays known, even if it is orphaned or leaves the group. */
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    /** Once the group is empty its id may go to a stranger, who must get no signal. */
    private volatile boolean groupGone = SETSID.isEmpty();

    Child(Command command, OutputStream out, OutputStream err) throws IOException {
        if (!Files.isDirectory(command.folder())) {
            throw new IOException("the folder " + command.folder() + " does not exist");
        }
        ProcessBuilder builder = new ProcessBuilder(Stream.of(SETSID.stream(), GATE.stream(), command.words().stream())
                .flatMap(Function.identity())
                .toList());
        try {
            builder.environment().putAll(command.environment());
        } catch (IllegalArgumentException e) {
            throw new IOException("an environment variable has a name or a value that no process can be given", e);
        }
        process = builder.directory(command.folder().toFile()).start();
        drained = CompletableFuture.allOf(drain(process.getInputStream(), out), drain(process.getErrorStream(), err));
        Thread.startVirtualThread(() -> {
            try {
                exit.complete(process.waitFor());
            } catch (InterruptedException e) {
                exit.completeExceptionally(e);
            }
        });
        send("");
    }

    private static CompletableFuture<Boolean> drain(InputStream from, OutputStream to) {
        CompletableFuture<Boolean> reading = new CompletableFuture<>();
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        Thread.ofPlatform().daemon().name("heddle-pipe").start(() -> {
            // The JDK closes the pipe under this lock when the process exits, which would kill a child still writing.
            synchronized (from) {
                reading.complete(true);
                try (to) {
                    from.transferTo(to);
                } catch (IOException e) {
                    // The pipe was closed, and what came before is kept.
                } finally {
                    done.complete(true);
                }
            }
        });
        reading.join();
        return done;
    }

    /** Writes a line to its standard input. A process that no longer reads is no error. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // Its exit code says what became of it.
        }
    }

    public void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            // As for send.
        }
    }

    public long pid() {
        return process.pid();
    }

    public CompletableFuture<Integer> exit() {
        return exit;
    }

    /** Done when all its output has been read, or after the time if something else holds the pipes open. */
    public CompletableFuture<?> drainedWithin(Duration limit) {
        return drained.thenApply(_ -> true).completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    public void signal(Signal signal) {
        if (!exit.isDone()) {
            process.descendants().forEach(descendants::add);
        }
        if (groupLives()) {
            signal.send(-pid());
        }
        Stream.concat(Stream.of(process.toHandle()), descendants.stream())
                .filter(each ->
                        each.isAlive() && (groupGone || groupOf(each.pid()).orElse(0) != pid()))
                .forEach(each -> signal.send(each.pid()));
    }

    /** SIGTERM to the whole tree, and SIGKILL to what is left after the grace. Returns when all are gone. */
    public void stop(Duration grace) {
        if (isAlive()) {
            signal(Signal.TERM);
            // A paused process cannot act on the signal until it runs again.
            signal(Signal.CONT);
            if (!awaitEnd(grace)) {
                kill();
            }
        }
    }

    public void kill() {
        signal(Signal.KILL);
        awaitEnd(AFTER_KILL);
    }

    private boolean awaitEnd(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (isAlive()) {
            if (System.nanoTime() > deadline) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }

    /** Whether it, or anything that it started, still runs. */
    public boolean isAlive() {
        return !exit.isDone()
                || groupLives()
                || descendants.stream()
                        .anyMatch(each -> each.isAlive()
                                && (!Files.isDirectory(PROC)
                                        || groupOf(each.pid()).isPresent()));
    }

    private boolean groupLives() {
        // A zombie still counts for kill(2), and in a container nobody may ever reap it.
        boolean lives = !groupGone
                && Signal.exists(-pid())
                && (!exit.isDone()
                        || ProcessHandle.allProcesses()
                                .anyMatch(each -> groupOf(each.pid()).orElse(0) == pid()));
        groupGone |= !lives && exit.isDone();
        return lives;
    }

    /** Empty for a zombie, and for a process that is gone. */
    private static OptionalLong groupOf(long pid) {
        try {
            String stat = Files.readString(PROC.resolve(pid + "/stat"), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 4);
            return fields[0].equals("Z") ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(fields[2]));
        } catch (IOException | IndexOutOfBoundsException e) {
            return OptionalLong.empty();
        }
    }
}
