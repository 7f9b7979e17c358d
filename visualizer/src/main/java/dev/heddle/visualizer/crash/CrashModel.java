package dev.heddle.visualizer.crash;

import dev.heddle.crash.CrashHarness;
import dev.heddle.crash.Played;
import dev.heddle.crash.Replay;
import dev.heddle.crash.Workflow;
import dev.heddle.crashtest.CrashRecord;
import dev.heddle.source.Words;
import dev.heddle.visualizer.tree.Stepper;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleIntegerProperty;

/** A crash test's result, the schedule that is chosen, and how far its replay has come. It belongs to the UI thread. */
public final class CrashModel {
    /** A system that can be replayed. The answer comes later, on the UI thread. */
    public record Player(String name, boolean allPoints, BiConsumer<List<Integer>, Consumer<Replay>> replay) {
        @Override
        public String toString() {
            return Words.printable(name);
        }
    }

    public record Shown(Player player, Replay replay) {}

    private final Player own;
    private final List<Player> others;
    private final NavigableMap<List<Integer>, Played> played = new TreeMap<>(Played.SIMPLEST);
    private final Stepper<Played> stepper;
    private final ReadOnlyObjectWrapper<Shown> main;
    private final ReadOnlyObjectWrapper<Optional<Shown>> beside = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final IntegerProperty at = new SimpleIntegerProperty();
    private Optional<Player> other = Optional.empty();
    private List<Integer> asked;

    /** It opens on the given replay, at its second firing. */
    public CrashModel(Player own, List<Player> others, Collection<Played> schedules, Replay first) {
        this.own = own;
        this.others = others;
        schedules.forEach(each -> played.put(each.schedule(), each));
        asked = first.played().schedule();
        played.put(asked, first.played());
        stepper = new Stepper<>(ScheduleBranch.of(schedules()));
        main = new ReadOnlyObjectWrapper<>(new Shown(own, first));
        show(first);
        stepper.positionProperty()
                .subscribe((_, position) -> choose(position.leaf().state().schedule()));
    }

    /** Of a run that is over. {@code onUntried} hears of a schedule that only the real system could replay. */
    public static CrashModel of(String name, CrashRecord record, Runnable onUntried) {
        Player own = new Player(
                name,
                record.plan.allPoints(),
                (schedule, then) -> record.replay(schedule).ifPresentOrElse(then, onUntried));
        return new CrashModel(
                own, references(), record.schedules(), record.mostTelling().orElseThrow());
    }

    public static List<Player> references() {
        BiFunction<String, Workflow, Player> reference = (name, system) -> new Player(
                "reference: " + name, false, (schedule, then) -> then.accept(CrashHarness.replay(system, schedule)));
        return List.of(
                reference.apply("at-most-once", Workflow.AT_MOST_ONCE), reference.apply("naive", Workflow.NAIVE));
    }

    /** Simplest first. */
    public List<Played> schedules() {
        return List.copyOf(played.values());
    }

    /** Where the chosen schedule stands in {@link #schedules}. */
    public int chosenIndex() {
        return List.copyOf(played.keySet()).indexOf(schedule());
    }

    public List<Player> others() {
        return others;
    }

    public Stepper<Played> stepper() {
        return stepper;
    }

    public ReadOnlyObjectProperty<Shown> mainProperty() {
        return main.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Shown>> besideProperty() {
        return beside.getReadOnlyProperty();
    }

    /** How many events have been played. */
    public IntegerProperty atProperty() {
        return at;
    }

    public List<Integer> schedule() {
        return main.get().replay().played().schedule();
    }

    public int length() {
        return Math.max(
                ReplayState.length(main.get().replay()),
                beside.get().map(shown -> ReplayState.length(shown.replay())).orElse(0));
    }

    public void goTo(int event) {
        at.set(Math.clamp(event, 0, length()));
    }

    public void choose(List<Integer> schedule) {
        if (!schedule.equals(asked)) {
            asked = schedule;
            own.replay().accept(schedule, replay -> {
                if (schedule.equals(asked)) {
                    show(replay);
                }
            });
        }
    }

    private void show(Replay replay) {
        asked = replay.played().schedule();
        boolean known = replay.played().equals(played.put(asked, replay.played()));
        main.set(new Shown(own, replay));
        if (!known || !stepper.position().leaf().state().schedule().equals(asked)) {
            stepper.select(ScheduleBranch.leafOf(
                    known ? stepper.position().order().getFirst() : ScheduleBranch.of(schedules()), asked));
        }
        goTo(ReplayState.climax(replay));
        replayBeside(other);
    }

    /** Replays another system on the same schedule. */
    public void replayBeside(Optional<Player> player) {
        other = player;
        List<Integer> schedule = schedule();
        player.ifPresentOrElse(
                chosen -> chosen.replay().accept(schedule, replay -> {
                    if (other.equals(player) && schedule.equals(schedule())) {
                        beside.set(Optional.of(new Shown(chosen, replay)));
                    }
                }),
                () -> beside.set(Optional.empty()));
        goTo(at.get());
    }
}
