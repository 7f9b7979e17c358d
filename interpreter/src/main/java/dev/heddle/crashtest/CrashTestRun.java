package dev.heddle.crashtest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.crash.CrashEvent;
import dev.heddle.crash.CrashHarness;
import dev.heddle.crash.CrashReport;
import dev.heddle.crash.CrashRun;
import dev.heddle.crash.CrashSystem;
import dev.heddle.crash.Replay;
import dev.heddle.crash.Workflow;
import dev.heddle.process.Secrets;
import dev.heddle.scenario.CrashSubject;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.scenario.run.StepSession;
import dev.heddle.time.Halt;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A crash test's file as a system under the harness. Each of its runs gets the file's setup and teardown. */
public final class CrashTestRun {
    private final Resource.CrashTest test;
    private final Conditions conditions;
    private final Halt halt;
    private final Set<String> programEffects = new HashSet<>();
    private int programWrites;

    public CrashTestRun(Resource.CrashTest test, Conditions conditions, Halt halt) {
        this.test = test;
        this.conditions = conditions;
        this.halt = halt;
    }

    public Resource.CrashTest test() {
        return test;
    }

    public Secrets secrets() {
        return conditions.secrets();
    }

    /** A system in memory runs millions of schedules and can replay any, so its replays come with no events. */
    public CrashReport verify(int seeds, int depth, Consumer<Replay> observer) throws CannotRun {
        return withSystem(system -> test.isInMemory()
                ? CrashHarness.verify(
                        test.name(), system, seeds, depth, played -> observer.accept(new Replay(played, List.of())))
                : CrashHarness.verifyRecording(
                        test.name(),
                        system,
                        seeds,
                        depth,
                        replay -> observer.accept(new Replay(
                                replay.played(),
                                replay.attempts().stream()
                                        .map(attempt -> attempt.stream()
                                                .map(event -> new CrashEvent(
                                                        event.kind(), secrets().mask(event.name())))
                                                .toList())
                                        .toList()))));
    }

    public Replay replay(List<Integer> schedule) throws CannotRun {
        return withSystem(system -> CrashHarness.replay(system, schedule));
    }

    private <T> T withSystem(Function<CrashSystem, T> work) throws CannotRun {
        try (URLClassLoader classes = test.subject() instanceof CrashSubject.OfClass own ? classLoader(own) : null) {
            return work.apply(system(classes));
        } catch (CrashError e) {
            throw new CannotRun(String.valueOf(e.getMessage()));
        } catch (ClassNotFoundException e) {
            throw new CannotRun("the class " + e.getMessage() + " is not on the `classpath`");
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new CannotRun("the class must be public, with a public constructor that takes nothing");
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError | AssertionError e) {
            throw new CannotRun("the system threw "
                    + conditions
                            .secrets()
                            .mask(requireNonNullElse(e.getCause(), e).toString()));
        }
    }

    private URLClassLoader classLoader(CrashSubject.OfClass own) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : own.classpath()) {
            urls.add(test.source()
                    .path()
                    .resolveSibling(entry)
                    .normalize()
                    .toUri()
                    .toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), CrashSystem.class.getClassLoader());
    }

    private CrashSystem system(@Nullable ClassLoader classes) throws ReflectiveOperationException {
        return switch (test.subject()) {
            case CrashSubject.OfWorkflow(Workflow workflow, List<List<ScenarioStep>> effects) ->
                staged(
                        workflow::writes,
                        session -> workflow.newRun((item, attempt) -> {
                            if (!effects.get(item).isEmpty()) {
                                steps(requireNonNull(session), effects.get(item), attempt);
                            }
                        }));
            case CrashSubject.OfCommand program ->
                staged(
                        () -> programWrites,
                        _ -> new ProgramRun(
                                test, program, conditions, halt, programEffects, points -> programWrites = points));
            case CrashSubject.OfClass own -> {
                if (!(Class.forName(own.name(), true, classes).getConstructor().newInstance()
                        instanceof CrashSystem loaded)) {
                    throw new CrashError(own.name() + " does not implement " + CrashSystem.class.getName());
                }
                yield staged(loaded::writes, _ -> loaded.newRun());
            }
        };
    }

    private interface Starter {
        CrashRun start(@Nullable StepSession session);
    }

    private CrashSystem staged(IntSupplier writes, Starter starter) {
        boolean needsSession = test.hasSteps();
        return new CrashSystem() {
            @Override
            public int writes() {
                return writes.getAsInt();
            }

            @Override
            public CrashRun newRun() {
                if (halt.isRequested()) {
                    throw new CrashError("stopped");
                }
                return needsSession ? withSession(starter) : starter.start(null);
            }
        };
    }

    private CrashRun withSession(Starter starter) {
        StepSession session;
        try {
            session = new StepSession(test.steps(), conditions, halt);
        } catch (StepFailure e) {
            throw new CrashError(e.getMessage());
        }
        try {
            return new Staged(starter.start(session), session, test.steps().steps(Section.VERIFY));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private static JsonNode steps(StepSession session, List<ScenarioStep> steps, int attempt) {
        try {
            return session.run(steps, Values.object().set("attempt", Values.of(attempt)));
        } catch (StepFailure e) {
            throw new CrashError(e.getMessage());
        }
    }

    /** With a probe, the count is the real receiver's. */
    private record Staged(CrashRun run, StepSession session, List<ScenarioStep> probe) implements CrashRun {
        @Override
        public boolean step(int crashAt) {
            return run.step(crashAt);
        }

        @Override
        public int fired() {
            if (probe.isEmpty()) {
                return run.fired();
            }
            JsonNode count = Values.num(steps(session, probe, 0));
            if (count == null || !count.isInt() || count.intValue() < 0) {
                throw new CrashError("the value of `fired` must be a whole number; use `read` to pick it out");
            }
            return count.intValue();
        }

        @Override
        public boolean halted() {
            return run.halted();
        }

        @Override
        public void reportTo(Consumer<CrashEvent> listener) {
            run.reportTo(listener);
        }

        @Override
        public void close() {
            try (session) {
                run.close();
            }
        }
    }
}
