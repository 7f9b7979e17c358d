package dev.heddle.book.scenario;

import static java.util.Objects.requireNonNull;

import com.google.re2j.PatternSyntaxException;
import dev.heddle.book.AccountKind;
import dev.heddle.book.Book;
import dev.heddle.book.Transfer;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.HoldState;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Severity;
import dev.heddle.source.Shapes;
import dev.heddle.source.Span;
import dev.heddle.source.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the three forms of {@code expect}. */
final class ExpectationReader {
    private static final List<String> OPERATORS =
            List.of("equals", "notEquals", "gt", "gte", "lt", "lte", "between", "in", "matches");

    private final Book book;
    private final Shapes shapes;
    private final List<String> answerWords;
    private final List<Expectation> read = new ArrayList<>();

    ExpectationReader(Book book, Shapes shapes) {
        this.book = book;
        this.shapes = shapes.as(Codes.EXPECTATION);
        this.answerWords = book.answerWords();
    }

    List<Expectation> expectations() {
        return List.copyOf(read);
    }

    /** The call is null if it is itself at fault; its expectation is still checked. */
    void ofCall(@Nullable Call call, Element expect) {
        List<Element> items = expect instanceof Sequence list ? list.items() : List.of(expect);
        if (items.isEmpty()) {
            shapes.error(expect.span(), "no answer can be one of an empty list", "List the answers that are allowed.");
        }
        List<String> words = items.stream()
                .flatMap(item -> Stream.ofNullable(shapes.word(item, "answer", answerWords)))
                .toList();
        if (call != null) {
            read.add(new Expectation.OfAnswer(call, words, expect.span()));
        }
    }

    void ofRace(List<Call> calls, Element expect) {
        Mapping counts = shapes.mapping(expect, "the `expect` of a `together`");
        for (Entry count : counts == null ? List.<Entry>of() : counts.entries()) {
            String word = shapes.word(count.key(), "answer", answerWords);
            Comparison comparison = comparison(count.value());
            if (word != null && comparison != null) {
                read.add(new Expectation.OfCount(calls, word, comparison, whole(count)));
            }
        }
    }

    void ofEnd(Element expect) {
        for (Element item : shapes.list(expect, "the `expect` of a scenario")) {
            Mapping mapping = shapes.mapping(item, "an expectation");
            if (mapping != null && mapping.has("hold")) {
                hold(mapping);
            } else if (mapping != null && mapping.has("account")) {
                account(mapping);
            } else if (mapping != null) {
                shapes.missing(
                        mapping.head(), "an expectation needs `account` or `hold`", "Name the one that it is about.");
            }
        }
    }

    private void account(Mapping item) {
        shapes.onlyKeys(
                item,
                Severity.ERROR,
                "an account's expectation",
                List.of("account", "args", "posted", "held_out", "held_in"));
        List<String> kinds = book.accounts().stream().map(AccountKind::name).toList();
        String name = shapes.as(Codes.KIND).word(item.get("account"), "account", kinds);
        AccountKind kind = name == null ? null : book.account(name).orElseThrow();
        List<String> args = kind == null ? null : values(item, "args", kind.params());
        if (Arrays.stream(Balance.Part.values()).noneMatch(part -> item.has(part.word()))) {
            shapes.missing(
                    item.head(), "this expects nothing of the account", "Add `posted`, `held_out` or `held_in`.");
        }
        for (Balance.Part part : Balance.Part.values()) {
            Entry entry = item.entry(part.word());
            Comparison comparison = entry == null ? null : comparison(entry.value());
            if (kind != null && args != null && entry != null && comparison != null) {
                read.add(new Expectation.OfBalance(new Account(kind, args), part, comparison, whole(entry)));
            }
        }
    }

    private void hold(Mapping item) {
        shapes.onlyKeys(item, Severity.ERROR, "a hold's expectation", List.of("hold", "key", "state"));
        List<String> kinds = book.pendingNames();
        String name = shapes.as(Codes.KIND).word(item.get("hold"), "pending transfer", kinds);
        Transfer transfer = name == null ? null : book.transfer(name).orElseThrow();
        List<String> key = transfer == null ? null : values(item, "key", transfer.keyNames());
        List<String> states = Stream.concat(
                        Arrays.stream(HoldState.values()).map(HoldState::word), Stream.of(Expectation.OfHold.ABSENT))
                .toList();
        String state = shapes.word(shapes.required(item, "state", "a hold's expectation"), "state", states);
        if (transfer != null && key != null && state != null) {
            read.add(new Expectation.OfHold(new Key(transfer, key), state, whole(requireNonNull(item.entry("state")))));
        }
    }

    private @Nullable List<String> values(Mapping item, String field, List<String> params) {
        Element written = item.get(field);
        List<Element> items = shapes.list(written, "`" + field + "`");
        if (items.size() != params.size() && (written == null || written instanceof Sequence)) {
            shapes.missing(
                    written == null ? item.head() : written.span(),
                    "`" + field + "` must list " + Words.count(params.size(), "value") + ", not " + items.size(),
                    params.isEmpty() ? "Leave it empty." : "Give " + Words.quoted(params) + ", in that order.");
        }
        List<String> values = items.stream()
                .flatMap(value -> Stream.ofNullable(shapes.text(value, "a value in `" + field + "`")))
                .map(Scalar::text)
                .toList();
        return values.size() == params.size() ? values : null;
    }

    private @Nullable Comparison comparison(Element element) {
        if (!(element instanceof Mapping mapping)) {
            BigInteger number = number(element);
            return number == null ? null : Comparison.equalTo(number);
        }
        if (mapping.entries().size() != 1) {
            shapes.error(mapping.span(), "a comparison has exactly one operator", "For a range, use `between`.");
            return null;
        }
        Element operand = mapping.entries().getFirst().value();
        return switch (shapes.word(mapping.entries().getFirst().key(), "operator for numbers called", OPERATORS)) {
            case null -> null;
            case "between" -> between(operand);
            case "in" -> {
                List<BigInteger> numbers = numbers(operand);
                yield new Comparison("one of " + numbers, numbers::contains);
            }
            case "matches" -> matches(operand);
            case String operator -> ordered(operator, number(operand));
        };
    }

    private static @Nullable Comparison ordered(String operator, @Nullable BigInteger number) {
        if (number == null) {
            return null;
        }
        return switch (operator) {
            case "notEquals" -> Comparison.ordered("other than", number, sign -> sign != 0);
            case "gt" -> Comparison.ordered("more than", number, sign -> sign > 0);
            case "gte" -> Comparison.ordered("at least", number, sign -> sign >= 0);
            case "lt" -> Comparison.ordered("less than", number, sign -> sign < 0);
            case "lte" -> Comparison.ordered("at most", number, sign -> sign <= 0);
            default -> Comparison.equalTo(number);
        };
    }

    private @Nullable Comparison between(Element operand) {
        List<BigInteger> ends = numbers(operand);
        if (ends.size() != 2 || ends.get(0).compareTo(ends.get(1)) > 0) {
            shapes.error(operand.span(), "`between` takes two whole numbers, the lower first", "Write [low, high].");
            return null;
        }
        return new Comparison(
                "from " + ends.get(0) + " to " + ends.get(1),
                actual -> ends.get(0).compareTo(actual) <= 0 && actual.compareTo(ends.get(1)) <= 0);
    }

    private @Nullable Comparison matches(Element operand) {
        Scalar text = shapes.text(operand, "a pattern");
        if (text == null) {
            return null;
        }
        try {
            var pattern = com.google.re2j.Pattern.compile(text.text());
            return new Comparison(
                    "matching " + text.text(),
                    actual -> pattern.matcher(actual.toString()).find());
        } catch (PatternSyntaxException e) {
            shapes.error(
                    operand.span(), "this pattern does not compile: " + e.getDescription(), "Patterns use RE2 syntax.");
            return null;
        }
    }

    private List<BigInteger> numbers(Element operand) {
        return shapes.list(operand, "this operand").stream()
                .flatMap(item -> Stream.ofNullable(number(item)))
                .toList();
    }

    private @Nullable BigInteger number(Element element) {
        BigInteger number = OperationReader.integer(element);
        if (number == null) {
            shapes.wrong(element, "this", "a whole number", "Amounts count the unit's smallest step.");
        }
        return number;
    }

    private static Span whole(Entry entry) {
        // An aliased value was written elsewhere, earlier.
        return entry.value().span().end() > entry.key().span().end()
                ? entry.key().span().through(entry.value().span())
                : entry.key().span();
    }
}
