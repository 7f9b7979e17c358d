package dev.heddle.app.workspace;

import dev.heddle.app.workspace.LiveRace.Choice;
import dev.heddle.app.workspace.Verification.State;
import dev.heddle.book.Book;
import dev.heddle.book.explore.Explorer;
import dev.heddle.book.explore.RunError;
import dev.heddle.book.generate.Generated;
import dev.heddle.book.generate.Generation;
import dev.heddle.book.generate.Generator;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.database.Agreement;
import dev.heddle.database.DatabaseError;
import dev.heddle.database.DatabaseUrl;
import dev.heddle.database.Sandbox;
import dev.heddle.time.Cancellation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Holds a database to the interpreter, off the UI thread. */
public final class LiveVerification {
    /** {@code wholeBook} adds the book's other scenarios, written and generated. */
    public record Request(DatabaseUrl url, int repeats, boolean wholeBook) {}

    private final LiveRace race;
    private final Background background;
    private final ReadOnlyObjectWrapper<Optional<Verification>> latest = new ReadOnlyObjectWrapper<>(Optional.empty());

    public LiveVerification(LiveRace race, Background background) {
        this.race = race;
        this.background = background;
    }

    public ReadOnlyObjectProperty<Optional<Verification>> latestProperty() {
        return latest.getReadOnlyProperty();
    }

    public void forget() {
        latest.set(Optional.empty());
    }

    /** The scenario on show goes first, so that its tree is marked at once. */
    public void start(LiveRace.Result shown, Request request) {
        BookScenario first = shown.race().scenario();
        Map<Choice, BookScenario> scenarios = new LinkedHashMap<>(Map.of(shown.choice(), first));
        if (request.wholeBook()) {
            race.writtenFor(first.bookSource().path()).forEach(scenarios::putIfAbsent);
        }
        Verification begun =
                new Verification(first.bookSource(), request.url().toString(), 0, List.of(), State.RUNNING, "");
        latest.set(Optional.of(begun));
        background.start((halt, ui) -> {
            AtomicReference<Verification> soFar = new AtomicReference<>(begun);
            Consumer<Verification> show =
                    Background.newest(ui, now -> latest.set(latest.get().map(_ -> now)));
            Consumer<UnaryOperator<Verification>> update = change -> show.accept(soFar.updateAndGet(change));
            try {
                boolean complete = !request.wholeBook() || addGenerated(first, scenarios, halt.work());
                verify(first.book(), scenarios, request, halt.work(), update);
                update.accept(so -> so.ended(complete ? State.DONE : State.BOUNDED, ""));
            } catch (DatabaseError e) {
                // What could not be cleaned up must be said even after Stop.
                boolean stopped =
                        halt.isRequested() && e.words().equals(halt.work().why().words());
                update.accept(so -> so.ended(stopped ? State.STOPPED : State.FAILED, e.words()));
            } catch (RunError e) {
                update.accept(so -> so.ended(State.FAILED, e.diagnostic().message()));
            } finally {
                update.accept(so -> so.state() == State.RUNNING ? so.ended(State.FAILED, "an internal error") : so);
            }
        });
    }

    private static boolean addGenerated(BookScenario first, Map<Choice, BookScenario> to, Cancellation cancellation) {
        Generation generation = Generator.generate(first.book(), first.bookSource(), cancellation);
        for (Generated each : generation.scenarios()) {
            to.putIfAbsent(Choice.generated(first.bookSource().path(), each.id(), each.scenario()), each.scenario());
        }
        return generation.complete();
    }

    private static void verify(
            Book book,
            Map<Choice, BookScenario> scenarios,
            Request request,
            Cancellation cancellation,
            Consumer<UnaryOperator<Verification>> update)
            throws DatabaseError, RunError {
        try (Sandbox sandbox = Sandbox.open(request.url(), book, cancellation)) {
            update.accept(so -> so.on(sandbox.server(), scenarios.size()));
            for (Map.Entry<Choice, BookScenario> each : scenarios.entrySet()) {
                var _ = Agreement.test(
                        sandbox,
                        Explorer.explore(each.getValue(), Explorer.MAX_STATES, _ -> !cancellation.isCancelled()),
                        request.repeats(),
                        cancellation,
                        agreement -> update.accept(so -> so.with(new Verification.Checked(each.getKey(), agreement))));
            }
        }
    }
}
