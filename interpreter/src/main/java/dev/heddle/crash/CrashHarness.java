package dev.heddle.crash;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Crashes a system at its durable writes, and reports whether its effect still fires at most once. */
public final class CrashHarness {
    static final int MAX_CALM_ATTEMPTS = 64;

    private static final int MAX_CRASHES = 64;

    /** Two more than the system claims, to catch one that under-counts. */
    private static final int EXTRA_POINTS = 2;

    private static final int MAX_SHRINKING_RUNS = 2000;

    private static final class Tally {
        long runs;
        long violations;
        long inDoubt;
        int maxFired;
    }

    private final CrashSystem system;
    private final Consumer<Played> observer;
    private final @Nullable Consumer<Replay> recorder;
    private int points;
    private long missed;
    private long stuck;
    private int shrinkingRuns;
    private @Nullable Played simplestViolation;
    private @Nullable Played firstFailure;

    private CrashHarness(CrashSystem system, Consumer<Played> observer, @Nullable Consumer<Replay> recorder) {
        this.recorder = recorder;
        this.system = system;
        this.observer = observer;
    }

    /** A clean run, one crash at each point, and that many random schedules. */
    public static CrashReport verify(String name, CrashSystem system, int seeds) {
        return verify(name, system, seeds, 0);
    }

    /** As above, and then every schedule of up to {@code depth} crashes. */
    public static CrashReport verify(String name, CrashSystem system, int seeds, int depth) {
        return verify(name, system, seeds, depth, _ -> {});
    }

    /** As above. The observer hears of each run, and can end the whole by throwing. */
    public static CrashReport verify(String name, CrashSystem system, int seeds, int depth, Consumer<Played> observer) {
        return new CrashHarness(system, observer, null).report(name, seeds, depth);
    }

    /** As above. The recorder hears of each run with its events, also of those that shrink a violation. */
    public static CrashReport verifyRecording(
            String name, CrashSystem system, int seeds, int depth, Consumer<Replay> recorder) {
        return new CrashHarness(system, _ -> {}, recorder).report(name, seeds, depth);
    }

    /** Runs one schedule. Its points past the end of the run take no effect. */
    public static Replay replay(CrashSystem system, List<Integer> schedule) {
        return replay(system, planned(schedule));
    }

    private static Replay replay(CrashSystem system, IntUnaryOperator crashPoints) {
        List<List<CrashEvent>> attempts = new ArrayList<>();
        return new Replay(
                play(system, crashPoints, attempts),
                attempts.stream().map(List::copyOf).toList());
    }

    private CrashReport report(String name, int seeds, int depth) {
        if (seeds < 0 || depth < 0 || depth > MAX_CRASHES) {
            throw new IllegalArgumentException("seeds cannot be negative, and depth runs from 0 to " + MAX_CRASHES);
        }
        Tally main = new Tally();
        judge(play(List.of()), main);
        points = system.writes() + EXTRA_POINTS;
        for (int point = 1; point <= points; point++) {
            judge(play(List.of(point)), main);
        }
        for (int seed = 0; seed < seeds; seed++) {
            judge(play(drawn(seed)), main);
        }
        Tally deep = new Tally();
        explore(List.of(), depth, played -> {
            judge(played, deep);
            return true;
        });
        Played violation = simplestViolation == null ? null : shrunk(simplestViolation);
        Played failure = violation != null ? violation : firstFailure;
        return new CrashReport(
                name,
                points,
                (long) points + seeds,
                main.maxFired,
                main.violations,
                missed,
                main.inDoubt,
                stuck,
                depth == 0 ? null : new CrashReport.Explored(depth, deep.runs, deep.violations, deep.maxFired),
                violation == null ? null : violation.schedule(),
                failure == null || play(failure.schedule()).equals(failure));
    }

    private void judge(Played played, Tally tally) {
        tally.runs++;
        tally.violations += played.violates() ? 1 : 0;
        tally.inDoubt += played.inDoubt() ? 1 : 0;
        tally.maxFired = Math.max(tally.maxFired, played.fired());
        missed += played.missed() ? 1 : 0;
        stuck += played.stuck() ? 1 : 0;
        if (played.failed() && firstFailure == null) {
            firstFailure = played;
        }
        if (played.violates() && (simplestViolation == null || isSimpler(played, simplestViolation))) {
            simplestViolation = played;
        }
        observer.accept(played);
    }

    private static boolean isSimpler(Played played, Played than) {
        return Played.SIMPLEST.compare(played.schedule(), than.schedule()) < 0;
    }

    /** Visits, in list order, each longer schedule whose crashes all take effect. Says whether it came to the end. */
    private boolean explore(List<Integer> prefix, int depth, Predicate<Played> goOn) {
        for (int point = 1; point <= points && prefix.size() < depth; point++) {
            List<Integer> longer =
                    Stream.concat(prefix.stream(), Stream.of(point)).toList();
            Played played = play(longer);
            if (played.schedule().size() < longer.size()) {
                break;
            }
            if (!goOn.test(played) || !explore(longer, depth, goOn)) {
                return false;
            }
        }
        return true;
    }

    /** Drops crashes that it can do without, and then looks through all that are no longer, as far as the limit allows. */
    private Played shrunk(Played violation) {
        Played[] best = {violation};
        for (int drop = violation.schedule().size() - 1; drop >= 0; drop--) {
            List<Integer> shorter = new ArrayList<>(best[0].schedule());
            if (drop < shorter.size() && shorter.size() > 1) {
                shorter.remove(/* index */ drop);
                Played played = play(shorter);
                best[0] = played.violates() ? played : best[0];
            }
        }
        // The sweep has already tried every single crash.
        for (int length = 2; length <= best[0].schedule().size(); length++) {
            boolean searchedAll = explore(List.of(), length, played -> {
                best[0] = played.violates() && isSimpler(played, best[0]) ? played : best[0];
                return !played.violates() && ++shrinkingRuns < MAX_SHRINKING_RUNS;
            });
            if (!searchedAll) {
                break;
            }
        }
        return best[0];
    }

    private Played play(List<Integer> schedule) {
        return play(planned(schedule));
    }

    private Played play(IntUnaryOperator crashPoints) {
        if (recorder == null) {
            return play(system, crashPoints, null);
        }
        Replay replay = replay(system, crashPoints);
        recorder.accept(replay);
        return replay.played();
    }

    private static IntUnaryOperator planned(List<Integer> schedule) {
        return attempt -> attempt < schedule.size() ? schedule.get(attempt) : 0;
    }

    /** SplitMix64's mix of the seed and the attempt. Users rely on a seed's draws, so this must never change. */
    private IntUnaryOperator drawn(int seed) {
        return attempt -> {
            long bits = ((long) seed * MAX_CRASHES + attempt + 1) * 0x9E3779B97F4A7C15L;
            bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
            bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
            return attempt < MAX_CRASHES ? 1 + (int) Math.unsignedMultiplyHigh(bits ^ (bits >>> 31), points) : 0;
        };
    }

    private static Played play(
            CrashSystem system, IntUnaryOperator crashPoints, @Nullable List<List<CrashEvent>> attempts) {
        List<Integer> schedule = new ArrayList<>(4);
        try (CrashRun run = system.newRun()) {
            if (attempts != null) {
                run.reportTo(event -> attempts.getLast().add(event));
            }
            boolean crashed = true;
            for (int calm = 0; crashed && calm < MAX_CALM_ATTEMPTS; ) {
                int point = calm > 0 ? 0 : crashPoints.applyAsInt(schedule.size());
                if (attempts != null) {
                    attempts.add(new ArrayList<>());
                }
                crashed = run.step(point);
                if (crashed
                        && attempts != null
                        && attempts.getLast().stream().noneMatch(event -> event.kind() == CrashEvent.Kind.CRASH)) {
                    attempts.getLast()
                            .add(new CrashEvent(CrashEvent.Kind.CRASH, point == 0 ? "by itself" : "write " + point));
                }
                if (point == 0) {
                    calm++;
                } else if (crashed) {
                    schedule.add(point);
                }
            }
            return new Played(Collections.unmodifiableList(schedule), run.fired(), run.halted(), crashed);
        }
    }
}
