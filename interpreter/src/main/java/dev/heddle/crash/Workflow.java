package dev.heddle.crash;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A durable loop over a store that can crash. Each attempt starts at the top, and skips what is stored.
 *
 * @param crashBeforeEffects whether the instant before each effect is a crash point too
 */
public record Workflow(List<Item> items, boolean crashBeforeEffects) implements CrashSystem {
    /** Runs the effect again whenever its result is not stored. It fails, under the schedule {@code [2]}. */
    public static final Workflow NAIVE =
            new Workflow(List.of(new Write("plan"), new Effect("effect", false), new Write("reply")), false);

    /** Writes a marker before the effect, and halts on finding the marker with no result. It passes. */
    public static final Workflow AT_MOST_ONCE = new Workflow(
            List.of(new Write("plan"), new Effect("effect", true), new Write("reply"), new Write("completion")), false);

    /** A step of the loop. */
    public sealed interface Item {
        String name();
    }

    public record Write(String name) implements Item {}

    /** It fires and then writes its result; a guarded one writes a marker first. */
    public record Effect(String name, boolean guarded) implements Item {}

    /** Really performs an effect. */
    public interface Performer {
        /** The item is counted from 0, and the attempt from 1. */
        void fire(int item, int attempt);
    }

    public Workflow {
        items = List.copyOf(items);
    }

    @Override
    public int writes() {
        return items.stream()
                .mapToInt(item -> item instanceof Effect effect
                        ? 1 + (effect.guarded() ? 1 : 0) + (crashBeforeEffects ? 1 : 0)
                        : 1)
                .sum();
    }

    @Override
    public CrashRun newRun() {
        return newRun((_, _) -> {});
    }

    public CrashRun newRun(Performer performer) {
        return new Run(this, performer);
    }

    /** Of several effects' counts, the highest if one fired twice, and else the lowest. */
    public static int worstOf(int[] counts) {
        int lowest = counts.length == 0 ? 0 : counts[0];
        int highest = 0;
        for (int count : counts) {
            lowest = Math.min(lowest, count);
            highest = Math.max(highest, count);
        }
        return highest > 1 ? highest : lowest;
    }

    private static final class Run implements CrashRun {
        private final Workflow workflow;
        private final Performer performer;
        private final boolean[] stored;
        private final boolean[] marked;
        private final int[] fired;
        private @Nullable Consumer<CrashEvent> listener;
        private int attempt;
        private int pointsLeft;
        private boolean halted;

        Run(Workflow workflow, Performer performer) {
            this.workflow = workflow;
            this.performer = performer;
            stored = new boolean[workflow.items.size()];
            marked = new boolean[stored.length];
            fired = new int[stored.length];
        }

        @Override
        public boolean step(int crashAt) {
            attempt++;
            pointsLeft = crashAt;
            for (int i = 0; i < stored.length && !halted; i++) {
                Item item = workflow.items.get(i);
                if (stored[i]) {
                    report(CrashEvent.Kind.SKIP, item.name(), "");
                } else if (!(item instanceof Effect effect ? perform(effect, i) : write(stored, i, item.name(), ""))) {
                    return !halted;
                }
            }
            return false;
        }

        /** Says whether the attempt goes on. */
        private boolean perform(Effect effect, int i) {
            if (marked[i]) {
                halted = true;
                report(CrashEvent.Kind.HALT, effect.name(), " has a marker and no result");
                return false;
            }
            if ((effect.guarded() && !write(marked, i, effect.name(), " marker"))
                    || (workflow.crashBeforeEffects && !survives(effect.name(), ""))) {
                return false;
            }
            performer.fire(i, attempt);
            fired[i]++;
            report(CrashEvent.Kind.EFFECT, effect.name(), "");
            return write(stored, i, effect.name(), " result");
        }

        private boolean write(boolean[] store, int i, String name, String part) {
            store[i] = survives(name, part);
            if (store[i]) {
                report(CrashEvent.Kind.WRITE, name, part);
            }
            return store[i];
        }

        private boolean survives(String name, String part) {
            if (--pointsLeft == 0) {
                report(CrashEvent.Kind.CRASH, name, part);
            }
            return pointsLeft != 0;
        }

        private void report(CrashEvent.Kind kind, String name, String part) {
            if (listener != null) {
                listener.accept(new CrashEvent(kind, name + part));
            }
        }

        @Override
        public int fired() {
            int[] ofEffects = new int[fired.length];
            int effects = 0;
            for (int i = 0; i < fired.length; i++) {
                if (workflow.items.get(i) instanceof Effect) {
                    ofEffects[effects++] = fired[i];
                }
            }
            return worstOf(Arrays.copyOf(ofEffects, effects));
        }

        @Override
        public boolean halted() {
            return halted;
        }

        @Override
        public void reportTo(Consumer<CrashEvent> newListener) {
            listener = newListener;
        }
    }
}
