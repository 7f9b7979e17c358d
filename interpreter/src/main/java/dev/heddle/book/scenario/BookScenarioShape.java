package dev.heddle.book.scenario;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.heddle.book.Book;
import dev.heddle.book.Reason;
import dev.heddle.book.Transfer;
import dev.heddle.book.Unit;
import dev.heddle.book.ledger.Op;
import dev.heddle.schema.Field;
import dev.heddle.schema.Shape;
import dev.heddle.schema.Shape.Group;
import dev.heddle.schema.Shape.ListOf;
import dev.heddle.schema.Shape.Word;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Elements;
import dev.heddle.source.Place;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every key of a book scenario, as its book has them. With no sound book, its calls can hold anything. */
public final class BookScenarioShape {
    private static final List<Word> CALLS = List.of(
            new Word("do", "Makes an immediate transfer."),
            new Word("hold", "Starts a pending transfer, and holds its amounts."),
            new Word("post", "Completes a hold."),
            new Word("void", "Lets a hold go."));
    private static final Word PASS = new Word("pass", "Moves the clock on, so that holds can expire.");
    private static final Word TOGETHER = new Word("together", "A race: callers run at once, and every order is tried.");

    private final Book book;
    private final List<String> bookNames;
    private final Mapping scenario;

    public BookScenarioShape(Optional<Book> book, List<String> bookNames, Mapping scenario) {
        this.book = book.orElse(new Book("", 0, "", List.of(), List.of(), List.of()));
        this.bookNames = bookNames;
        this.scenario = scenario;
    }

    public Group scenario() {
        return Shape.group(
                "a scenario",
                Field.text("name", "What it is called.").usual(),
                Field.of("book", new Shape.Choice(Shape.words(bookNames)), "The book that it calls.")
                        .usual(),
                Field.text("description", "What it is for."),
                Field.of("steps", new ListOf(step(false), this::steps), "What happens, in order.")
                        .required(),
                Field.of(
                                "expect",
                                new ListOf(expectation(), this::expectations),
                                "What must hold at the end, in every order.")
                        .usual());
    }

    public static String signature(Transfer transfer) {
        return transfer.name()
                + transfer.params().stream()
                        .map(param -> param.name() + ": "
                                + (param.unit() == null
                                        ? "string"
                                        : param.unit().name()))
                        .collect(joining(", ", "(", ")"));
    }

    private Group step(boolean inRace) {
        Field op = Field.of(
                        "op",
                        new Shape.Choice(
                                inRace
                                        ? CALLS
                                        : Stream.concat(CALLS.stream(), Stream.of(PASS, TOGETHER))
                                                .toList()),
                        "What the step does.")
                .required();
        return new Group(
                        "a step",
                        written -> Stream.concat(
                                        Stream.of(op),
                                        switch (written.text("op")) {
                                            case "pass" ->
                                                Stream.of(Field.of(
                                                                "duration",
                                                                new Shape.Text(Shape.words(List.of(
                                                                        "1 minute", "15 minutes", "1 hour", "7 days"))),
                                                                "How long, such as 31 minutes.")
                                                        .required());
                                            case "together" ->
                                                Stream.of(
                                                        Field.of(
                                                                        "callers",
                                                                        new ListOf(new ListOf(step(true), this::calls)),
                                                                        "Each caller's calls, in its own order.")
                                                                .required(),
                                                        Field.of(
                                                                "expect",
                                                                new Group(
                                                                        "the counts of answers",
                                                                        _ -> answers().stream()
                                                                                .map(
                                                                                        word -> Field.of(
                                                                                                word,
                                                                                                Shape.ANY,
                                                                                                "How many calls answer this: a number, or a comparison such as {lte: 1}."))
                                                                                .toList()),
                                                                "How many calls give each answer, in every order."));
                                            default -> call(written);
                                        })
                                .toList())
                .titled(written ->
                        written.has("kind") ? written.text("kind") + "." + written.text("op") : written.text("op"));
    }

    private Stream<Field> call(Mapping written) {
        Optional<Transfer> transfer = book.transfer(written.text("kind"));
        String op = written.text("op");
        Shape kinds = new Shape.Choice(book.transfers().stream()
                .filter(each -> op.isEmpty() || each.pending() != op.equals("do"))
                .map(each -> new Word(each.name(), (signature(each) + "  " + each.description()).strip()))
                .toList());
        return Stream.of(
                        Field.of("kind", kinds, "The transfer.").required(),
                        Field.of(
                                        "args",
                                        params(transfer.map(each -> op.equals("post") || op.equals("void")
                                                ? each.keyParams()
                                                : each.params())),
                                        "Its arguments.")
                                .required(),
                        Field.of(
                                "amounts",
                                params(transfer.map(Transfer::amountParams)),
                                "How much of the hold to post; by default all."),
                        Field.of(
                                        "expect",
                                        new Shape.Choice(Shape.words(answers())),
                                        "The answer that it must give, in every order.")
                                .usual())
                .filter(field -> !field.name().equals("amounts") || op.equals("post"));
    }

    /** For a YAML step that calls the book, whose {@code with} stands in the scenario's place. */
    public Optional<Shape> argumentOf(String verb, String argument) {
        if (verb.equals("balance")) {
            return argument.equals("account")
                    ? Optional.of(accounts())
                    : book.account(scenario.text("account")).map(kind -> values(kind.params(), "args"));
        }
        if (verb.equals("status") && argument.equals("key")) {
            return book.transfer(scenario.text("kind"))
                    .map(transfer -> values(
                            transfer.keyParams().stream()
                                    .map(Transfer.Param::name)
                                    .toList(),
                            "key"));
        }
        Mapping call = Elements.map("op", verb, "kind", scenario.text("kind"));
        return step(false).field(call, argument).map(Field::shape);
    }

    private Shape values(List<String> params, String key) {
        return scenario.get(key) instanceof Element.Sequence
                ? new ListOf(Shape.TEXT)
                : new Group(
                        "the values",
                        _ -> params.stream()
                                .map(param -> Field.text(param, "A string.").required())
                                .toList(),
                        _ -> "",
                        params.size() == 1 ? params.getFirst() : "");
    }

    private Shape accounts() {
        return new Shape.Choice(book.accounts().stream()
                .map(kind -> new Word(kind.name(), kind.description()))
                .toList());
    }

    private List<String> answers() {
        return Stream.of(List.of("done", "done_before", "refused"), book.boundReasons(), Reason.words())
                .flatMap(List::stream)
                .toList();
    }

    private static Shape params(Optional<List<Transfer.Param>> params) {
        return params.<Shape>map(known -> new Group(
                        "the arguments",
                        _ -> known.stream()
                                .map(param -> Field.of(
                                                param.name(),
                                                param.unit() == null ? Shape.TEXT : amountIn(param.unit()),
                                                param.unit() == null
                                                        ? "A string."
                                                        : "An amount of "
                                                                + param.unit().name() + ", in its smallest steps: 1 is "
                                                                + param.unit().format(1) + ".")
                                        .required())
                                .toList()))
                .orElse(new Shape.MapOf(Shape.ANY));
    }

    private static Shape amountIn(Unit unit) {
        return new Shape.Amount(unit.name(), unit.scale());
    }

    private Group expectation() {
        Field account = Field.of("account", accounts(), "The account that it is about.");
        Field hold = Field.of(
                "hold",
                new Shape.Choice(Shape.words(book.transfers().stream()
                        .filter(Transfer::pending)
                        .map(Transfer::name)
                        .toList())),
                "The pending transfer that it is about.");
        return new Group("an expectation", written -> {
                    Shape amount = book.account(written.text("account"))
                            .map(kind -> amountIn(kind.unit()))
                            .orElse(Shape.ANY);
                    if (written.has("hold")) {
                        return List.of(
                                hold.required(),
                                Field.of("key", new ListOf(Shape.TEXT), "The values of its key.")
                                        .required(),
                                Field.of(
                                                "state",
                                                Shape.choice(
                                                        "held",
                                                        "posted",
                                                        "voided",
                                                        "expired",
                                                        Expectation.OfHold.ABSENT),
                                                "How it ends.")
                                        .required());
                    }
                    String how = " A number, or a comparison such as {gte: 0}.";
                    return !written.has("account")
                            ? List.of(account, hold)
                            : List.of(
                                    account.required(),
                                    Field.of("args", new ListOf(Shape.TEXT), "The values of its parameters."),
                                    Field.of("posted", amount, "Its balance." + how)
                                            .usual(),
                                    Field.of("held_out", amount, "What is held out of it." + how)
                                            .usual(),
                                    Field.of("held_in", amount, "What is held into it." + how)
                                            .usual());
                })
                .titled(written -> written.text("account") + written.text("hold"));
    }

    private List<Shape.Template> steps() {
        return Stream.concat(
                        calls().stream(),
                        Stream.of(
                                new Shape.Template(
                                        "together",
                                        TOGETHER.help(),
                                        Elements.map("op", "together", "callers", List.of(List.of(), List.of()))),
                                new Shape.Template(
                                        "pass", PASS.help(), Elements.map("op", "pass", "duration", "15 minutes"))))
                .toList();
    }

    /** A new call has a key of its own, and otherwise the values that the scenario last gave, so that it meets the earlier steps. */
    public List<Shape.Template> calls() {
        List<Shape.Template> calls = new ArrayList<>();
        for (Transfer transfer : book.transfers()) {
            for (Op op : Op.of(transfer)) {
                Map<String, Object> args = new LinkedHashMap<>();
                (op.starts() ? transfer.params() : transfer.keyParams())
                        .forEach(param -> args.put(
                                param.name(),
                                op.starts() && param.equals(transfer.keyParams().getFirst())
                                        ? unusedKey(transfer, param.name())
                                        : lastValue(param.name(), param.unit())));
                calls.add(new Shape.Template(
                        transfer.name() + "." + op.word(),
                        op.starts()
                                ? (signature(transfer) + "  " + transfer.description()).strip()
                                : CALLS.stream()
                                        .filter(call -> call.text().equals(op.word()))
                                        .map(Word::help)
                                        .collect(joining()),
                        Elements.map("op", op.word(), "kind", transfer.name(), "args", args)));
            }
        }
        return calls;
    }

    /** A new post or void takes the key of the last hold among its caller's earlier calls. Any other step stays as it is. */
    public static Element following(List<Mapping> earlier, Element step) {
        if (!(step instanceof Mapping call
                && List.of("post", "void").contains(call.text("op"))
                && call.get("args") instanceof Mapping key)) {
            return step;
        }
        return earlier.reversed().stream()
                .filter(hold ->
                        hold.text("op").equals("hold") && hold.text("kind").equals(call.text("kind")))
                .findFirst()
                .<Element>map(hold -> {
                    Map<String, Element> args = new LinkedHashMap<>();
                    key.entries()
                            .forEach(entry -> args.put(
                                    entry.name(),
                                    requireNonNullElse(Place.child(hold.get("args"), entry.name()), entry.value())));
                    return Elements.map("op", call.text("op"), "kind", call.text("kind"), "args", args);
                })
                .orElse(step);
    }

    private List<Scalar> valuesOf(String param, Predicate<Mapping> wanted) {
        List<Scalar> values = new ArrayList<>();
        Place.walk(scenario, (_, element) -> {
            if (element instanceof Mapping step
                    && wanted.test(step)
                    && Place.child(step.get("args"), param) instanceof Scalar value) {
                values.add(value);
            }
        });
        return values;
    }

    private Object lastValue(String param, @Nullable Unit unit) {
        List<Scalar> values = valuesOf(param, _ -> true);
        return !values.isEmpty()
                ? values.getLast()
                : unit == null
                        ? param + "-1"
                        : unit.scale() == 0 ? BigInteger.ONE : BigInteger.TEN.pow(Math.min(18, unit.scale() + 1));
    }

    private String unusedKey(Transfer transfer, String param) {
        Set<String> used = valuesOf(param, step -> step.text("kind").equals(transfer.name())).stream()
                .map(Scalar::text)
                .collect(toSet());
        return IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> param + "-" + n)
                .filter(key -> !used.contains(key))
                .findFirst()
                .orElseThrow();
    }

    private List<Shape.Template> expectations() {
        Function<List<String>, List<Object>> values =
                params -> params.stream().map(param -> lastValue(param, null)).toList();
        return Stream.concat(
                        book.accounts().stream()
                                .map(kind -> new Shape.Template(
                                        kind.name(),
                                        "The account's balance at the end.",
                                        kind.params().isEmpty()
                                                ? Elements.map("account", kind.name(), "posted", 0)
                                                : Elements.map(
                                                        "account",
                                                        kind.name(),
                                                        "args",
                                                        values.apply(kind.params()),
                                                        "posted",
                                                        0))),
                        book.transfers().stream()
                                .filter(Transfer::pending)
                                .map(transfer -> new Shape.Template(
                                        transfer.name(),
                                        "How one of its holds ends.",
                                        Elements.map(
                                                "hold",
                                                transfer.name(),
                                                "key",
                                                values.apply(transfer.keyParams().stream()
                                                        .map(Transfer.Param::name)
                                                        .toList()),
                                                "state",
                                                "held"))))
                .toList();
    }
}
