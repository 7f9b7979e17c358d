package dev.heddle.scenario.run;

import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How far one list of steps has got. It never changes, so an exploration can keep it, go on from it twice, and see
 * that two orders have met.
 *
 * @param first its first failure, or a pass
 * @param inside null between steps
 */
record Walk(
        Track track,
        int index,
        Scope scope,
        Trail trail,
        Ending first,
        @Nullable Inside inside) {
    /**
     * A list of steps in its place. The id settles all else but {@code stopOnFail}, and is far cheaper to compare.
     *
     * @param place the section or the lane that its errors begin with
     * @param connection the id of the branch that it is in
     * @param branch the number of that branch, which is also the first number of those within it
     * @param caller the outermost composed verb that it is in
     */
    record Track(
            String id,
            List<ScenarioStep> steps,
            Section section,
            String place,
            boolean stopOnFail,
            @Nullable String connection,
            int branch,
            @Nullable ScenarioStep caller) {
        /** Teardown decides nothing, so its orders are not worth trying. */
        boolean takesTurns() {
            return connection != null && section != Section.TEARDOWN;
        }

        int shownBranch() {
            return takesTurns() ? branch : StepTaken.SHARED;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Track track && id.equals(track.id) && stopOnFail == track.stopOnFail;
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    sealed interface Inside {}

    /** Waiting for its turn to make a call. */
    record AtCall(JsonNode args) implements Inside {}

    record Forked(List<Walk> branches) implements Inside {}

    record Repeating(long pass, long times, Ending first, Walk body) implements Inside {}

    record Composing(JsonNode args, Walk body) implements Inside {}

    static Walk of(Section section, List<ScenarioStep> steps, Scope scope, Trail trail) {
        return of(
                new Track(section.word, steps, section, section.word, section.stopsOnFail(), null, 0, null),
                scope,
                trail);
    }

    static Walk of(Track track, Scope scope, Trail trail) {
        return new Walk(track, 0, scope, trail, Ending.PASS, null);
    }

    boolean isOver() {
        return index == track.steps().size() || (first.failed() && track.stopOnFail());
    }

    ScenarioStep step() {
        return track.steps().get(index);
    }

    String stepId() {
        return track.id() + "/" + index;
    }

    Walk within(Inside now) {
        return new Walk(track, index, scope, trail, first, now);
    }

    Walk past(Ending ending, Scope newScope, Trail newTrail) {
        Ending failure = ending.failed() && !first.failed() ? ending.of(step(), track.place()) : first;
        return new Walk(track, index + 1, newScope, newTrail, failure, null);
    }

    Walk cutShort(Ending why) {
        return new Walk(track, track.steps().size(), scope, trail, first.or(why), null);
    }

    /** Those within it that wait for a turn, in the order of their branches. */
    Stream<Walk> waiting() {
        return switch (inside) {
            case null -> Stream.empty();
            case AtCall _ -> Stream.of(this);
            case Forked forked -> forked.branches().stream().flatMap(Walk::waiting);
            case Repeating repeating -> repeating.body().waiting();
            case Composing composing -> composing.body().waiting();
        };
    }
}
