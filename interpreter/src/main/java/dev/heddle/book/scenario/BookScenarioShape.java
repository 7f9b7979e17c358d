package dev.heddle.book.scenario;

import dev.heddle.book.Book;
import dev.heddle.book.Transfer;
import dev.heddle.book.Unit;
import dev.heddle.schema.Field;
import dev.heddle.schema.Shape;
import dev.heddle.schema.Shape.Group;
import dev.heddle.schema.Shape.ListOf;
import dev.heddle.schema.Shape.Word;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Elements;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every key of a book scenario, as its book has them. With no sound book, its calls can hold anything. */
public final class BookScenarioShape {

    private final Book book;
    private final List<String> bookNames;
    private final Mapping scenario;
    private final StepTemplates templates;

    public BookScenarioShape(Optional<Book> book, List<String> bookNames, Mapping scenario) {
        this.book = book.orElse(new Book("", 0, "", List.of(), List.of()));
        this.bookNames = bookNames;
        this.scenario = scenario;
        this.templates = new StepTemplates(this.book, scenario);
    }

    public Group scenario() {
        return Shape.group(
                "a scenario",
                Field.text("name", "What it is called.").usual(),
                Field.of("book", new Shape.Choice(Shape.words(bookNames)), "The book that it calls.")
                        .usual(),
                Field.text("description", "What it is for."),
                Field.of("steps", new ListOf(step(false), templates::steps), "What happens, in order.")
                        .required(),
                Field.of(
                                "expect",
                                new ListOf(expectation(), templates::expectations),
                                "What must hold at the end, in every order.")
                        .usual());
    }

    private Group step(boolean inRace) {
        Field op = Field.of(
                        "op",
                        new Shape.Choice(
                                inRace
                                        ? StepTemplates.CALLS
                                        : Stream.concat(
                                                        StepTemplates.CALLS.stream(),
                                                        Stream.of(StepTemplates.PASS, StepTemplates.TOGETHER))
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
                                                                        new ListOf(new ListOf(
                                                                                step(true), templates::calls)),
                                                                        "Each caller's calls, in its own order.")
                                                                .required(),
                                                        Field.of(
                                                                "expect",
                                                                new Group(
                                                                        "the counts of answers",
                                                                        _ -> book.answerWords().stream()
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
                .map(each -> new Word(each.name(), (StepTemplates.signature(each) + "  " + each.description()).strip()))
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
                                        new Shape.Choice(Shape.words(book.answerWords())),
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
            return book.transfer(scenario.text("kind")).map(transfer -> values(transfer.keyNames(), "key"));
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
                "hold", new Shape.Choice(Shape.words(book.pendingNames())), "The pending transfer that it is about.");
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
}
