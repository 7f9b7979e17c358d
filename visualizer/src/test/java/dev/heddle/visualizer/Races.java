package dev.heddle.visualizer;

import static java.util.stream.Collectors.joining;

import dev.heddle.book.explore.Explorer;
import dev.heddle.book.explore.RunError;
import dev.heddle.load.LoadedFile;
import dev.heddle.load.Loader;
import dev.heddle.source.TextFile;
import dev.heddle.source.TextFormat;
import dev.heddle.visualizer.race.Race;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Races of one-seat bookings. */
public final class Races {
    private static final String BOOK = """
            book b v1
            unit seats
            account open : seats
              at least 0 refused as sold_out
            account world : seats outside
            transfer release(k: string, n: seats)
              key k
              move n from world to open
            transfer take(k: string)
              key k
              pending never expires
              move 1 from open to world
            """;

    private Races() {}

    /** Every caller expects a seat. */
    public static Race of(int seats, int callers) {
        String calls = IntStream.rangeClosed(1, callers)
                .mapToObj(caller -> "[{op: hold, kind: take, args: {k: c" + caller + "}, expect: done}]")
                .collect(joining(", "));
        String scenario = "steps: [{op: do, kind: release, args: {k: r, n: " + seats + "}}, {op: together, callers: ["
                + calls + "]}]";
        return of(BOOK, scenario);
    }

    /** With holds that expire after a minute. */
    public static Race of(String scenario) {
        return of(BOOK.replace("never expires", "expires after 1 minute"), scenario);
    }

    private static Race of(String bookText, String scenario) {
        Path book = Path.of("/nowhere/b.book").toAbsolutePath();
        Loader loader = new Loader(
                path -> new TextFile(path.equals(book) ? bookText : scenario, TextFormat.PLAIN), () -> List.of(book));
        var content = (LoadedFile.OfBookScenarios)
                loader.load(book.resolveSibling("s.yaml")).content();
        try {
            return Race.of(Explorer.explore(content.file().scenarios().getFirst()));
        } catch (RunError e) {
            throw new AssertionError(e);
        }
    }
}
