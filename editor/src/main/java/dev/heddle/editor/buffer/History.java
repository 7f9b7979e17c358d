package dev.heddle.editor.buffer;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The steps of undo and redo. A typed word is one step, and so is a run of deletions. */
final class History {
    private record Step(int at, String removed, String added) {
        TextEdit forward() {
            return new TextEdit(new Span(at, at + removed.length()), added);
        }

        TextEdit back() {
            return new TextEdit(new Span(at, at + added.length()), removed);
        }

        Optional<Step> joinedWith(Step next) {
            if (added.isEmpty() && next.added.isEmpty()) {
                return next.at == at
                        ? Optional.of(new Step(at, removed + next.removed, ""))
                        : Optional.of(new Step(next.at, next.removed + removed, ""))
                                .filter(_ -> next.at + next.removed.length() == at);
            }
            boolean goesOn = !added.isEmpty() && next.removed.isEmpty() && next.at == at + added.length();
            boolean endsWord = !added.isBlank() && next.added.isBlank();
            return goesOn && !endsWord ? Optional.of(new Step(at, removed, added + next.added)) : Optional.empty();
        }
    }

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();
    private boolean open;

    /** The edit joins the step before if that has not been ended, and if it carries on from it. */
    void add(TextEdit edit, String removed) {
        Step step = new Step(edit.span().start(), removed, edit.text());
        Optional<Step> joined = open ? done.getLast().joinedWith(step) : Optional.empty();
        joined.ifPresent(_ -> done.removeLast());
        done.add(joined.orElse(step));
        undone.clear();
        open = true;
    }

    void endStep() {
        open = false;
    }

    Optional<TextEdit> undo() {
        return move(done, undone).map(Step::back);
    }

    Optional<TextEdit> redo() {
        return move(undone, done).map(Step::forward);
    }

    private Optional<Step> move(Deque<Step> from, Deque<Step> to) {
        endStep();
        Optional<Step> step = Optional.ofNullable(from.pollLast());
        step.ifPresent(to::add);
        return step;
    }
}
