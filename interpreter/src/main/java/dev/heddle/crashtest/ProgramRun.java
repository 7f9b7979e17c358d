package dev.heddle.crashtest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.crash.CrashEvent;
import dev.heddle.crash.CrashRun;
import dev.heddle.crash.Workflow;
import dev.heddle.process.Capture;
import dev.heddle.process.Child;
import dev.heddle.process.Children;
import dev.heddle.process.Command;
import dev.heddle.scenario.CrashSubject;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.source.Disk;
import dev.heddle.source.Words;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One run of a real program: a process for each attempt, spoken to line by line, and a folder that they share. */
final class ProgramRun implements CrashRun {
    private static final Pattern MESSAGE = Pattern.compile("@heddle (write|effect|halt)(?:\\s+(.*))?", Pattern.DOTALL);
    private static final long POLL_MS = 50;
    private static final int MAX_LINE_BYTES = 64 * 1024;
    private static final int MAX_EVENTS = 100_000;
    private static final int SHOWN_OUTPUT_LENGTH = 1000;
    private static final String EXITED = "";

    private final CrashSubject.OfCommand program;
    private final boolean allPoints;
    private final Path folder;
    private final Conditions conditions;
    private final Halt halt;
    private final IntConsumer onCleanAttempt;
    private final Children children;
    private final Path state;
    private final Map<String, Integer> fired;
    private Consumer<CrashEvent> listener = _ -> {};
    private int attempt;
    private boolean halted;

    /**
     * Prepares a run, and starts nothing.
     *
     * @param effects the names seen in any run so far, which this one adds to: one that it never reaches is missed
     * @param onCleanAttempt is told how many crash points a first, undisturbed attempt had
     */
    ProgramRun(
            Resource.CrashTest test,
            CrashSubject.OfCommand program,
            Conditions conditions,
            Halt halt,
            Set<String> effects,
            IntConsumer onCleanAttempt) {
        this.program = program;
        this.allPoints = test.allPoints();
        this.folder = requireNonNull(test.source().path().getParent());
        this.conditions = conditions;
        this.halt = halt;
        this.children = new Children(conditions.childEnvironment());
        this.fired = new HashMap<>(effects.stream().collect(Collectors.toMap(name -> name, _ -> 0)));
        this.onCleanAttempt = points -> {
            effects.addAll(fired.keySet());
            onCleanAttempt.accept(points);
        };
        try {
            state = Files.createTempDirectory("heddle-state");
        } catch (IOException e) {
            throw new CrashError("cannot make a folder for the program's state: " + Disk.reason(e));
        }
    }

    /** Hands on the protocol's lines, and keeps all others as the program's output. */
    private static final class Lines extends OutputStream {
        final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
        final Capture other = new Capture();
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        @Override
        public void write(int oneByte) {
            line.write(oneByte);
            if (oneByte == '\n' || line.size() == MAX_LINE_BYTES) {
                close();
            }
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int i = 0; i < length; i++) {
                write(bytes[offset + i]);
            }
        }

        @Override
        public void close() {
            String text = line.toString(UTF_8).strip();
            if (text.startsWith("@heddle") && messages.size() < MAX_EVENTS) {
                messages.add(text);
            } else {
                other.write(line.toByteArray(), 0, line.size());
            }
            line.reset();
        }
    }

    @Override
    public boolean step(int crashAt) {
        attempt++;
        Lines lines = new Lines();
        Map<String, String> environment =
                Map.of("HEDDLE_STATE", state.toString(), "HEDDLE_ATTEMPT", Integer.toString(attempt));
        try {
            Child child = children.start(Command.shell(program.script(), folder, environment), lines, lines.other);
            var _ = child.exit()
                    .thenCompose(_ -> child.drainedWithin(Duration.ofMillis(500)))
                    .thenRun(() -> lines.messages.add(EXITED));
            try {
                return converse(child, lines, crashAt);
            } finally {
                child.kill();
                child.closeInput();
            }
        } catch (IOException e) {
            throw new CrashError("the command could not start: " + e.getMessage());
        }
    }

    private boolean converse(Child child, Lines lines, int crashAt) {
        int points = 0;
        int events = 0;
        for (String line = next(lines); !line.equals(EXITED); line = next(lines)) {
            Matcher message = MESSAGE.matcher(line);
            if (!message.matches()) {
                throw failure(
                        "printed `" + Words.shortened(line, 80) + "`, which is not @heddle write, effect or halt",
                        lines);
            }
            if (++events == MAX_EVENTS) {
                throw failure("made more than the limit of " + MAX_EVENTS + " writes and effects", lines);
            }
            String name = conditions.secrets().mask(requireNonNullElse(message.group(2), message.group(1)));
            CrashEvent.Kind kind = CrashEvent.Kind.valueOf(message.group(1).toUpperCase(Locale.ROOT));
            if (kind == CrashEvent.Kind.HALT) {
                halted = true;
            } else if ((kind == CrashEvent.Kind.WRITE || allPoints) && ++points == crashAt) {
                listener.accept(new CrashEvent(CrashEvent.Kind.CRASH, name));
                return true;
            } else {
                if (kind == CrashEvent.Kind.EFFECT) {
                    fired.merge(name, 1, Integer::sum);
                }
                child.send("go");
            }
            listener.accept(new CrashEvent(kind, name));
        }
        if (child.exit().join() != 0) {
            throw failure("exited with code " + child.exit().join(), lines);
        }
        if (attempt == 1 && crashAt == 0) {
            onCleanAttempt.accept(points);
        }
        return false;
    }

    private String next(Lines lines) {
        long deadline =
                System.nanoTime() + Timekeeper.seconds(program.timeoutSeconds()).toNanos();
        try {
            while (!halt.isRequested()) {
                String line = lines.messages.poll(POLL_MS, TimeUnit.MILLISECONDS);
                if (line != null) {
                    return line;
                }
                if (System.nanoTime() > deadline) {
                    throw failure(
                            "was silent for " + Values.decimal(program.timeoutSeconds())
                                    + " s (does it flush its output?)",
                            lines);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new CrashError("stopped");
    }

    private CrashError failure(String what, Lines lines) {
        String output = conditions.secrets().mask(lines.other.text()).strip();
        String last = output.substring(Math.max(0, output.length() - SHOWN_OUTPUT_LENGTH));
        return new CrashError("in attempt " + attempt + " the program " + what
                + (last.isEmpty() ? "" : "; its last output: " + last));
    }

    @Override
    public int fired() {
        return Workflow.worstOf(
                fired.values().stream().mapToInt(Integer::intValue).toArray());
    }

    @Override
    public boolean halted() {
        return halted;
    }

    @Override
    public void reportTo(Consumer<CrashEvent> newListener) {
        listener = newListener;
    }

    @Override
    public void close() {
        children.close();
        Disk.deleteTree(state);
    }
}
