package dev.heddle.value;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.source.Bundled;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** jackson-jq, with the functions that it lacks, and those that would round a whole number replaced. */
final class JqLibrary {
    private static final String CANCELLED = "heddle cancelled";
    private static final Scope STANDARD = standard();

    /** Leaves the program at once. It is unchecked, so that jq's own {@code try} does not catch it. */
    private static final class Leave extends RuntimeException {
        final @Nullable JsonNode result;

        Leave(@Nullable JsonNode result) {
            super(null, null, false, false);
            this.result = result;
        }
    }

    private JqLibrary() {}

    static Jq.Program compile(String text) throws StepFailure {
        Expression expression;
        try {
            expression = JqExactness.imposedOn(ExpressionParser.compile(JqSyntax.portable(text), Versions.JQ_1_7));
        } catch (RuntimeException | StackOverflowError e) {
            throw new StepFailure("it does not compile: " + syntaxProblem(e));
        }
        return (input, variables, cancelled) -> {
            Scope scope = Scope.newChildScope(STANDARD);
            variables.forEach(scope::setValue);
            scope.setValue(CANCELLED, () -> Values.of(cancelled.getAsBoolean()));
            try {
                expression.apply(scope, input, result -> {
                    throw new Leave(result);
                });
                return Values.NULL;
            } catch (Leave leave) {
                if (leave.result == null) {
                    throw new StepFailure("it was cut short");
                }
                return leave.result.isMissingNode() ? Values.NULL : leave.result;
            } catch (RuntimeException e) {
                throw new StepFailure(requireNonNullElse(e.getMessage(), "it failed"));
            } catch (StackOverflowError e) {
                throw new StepFailure("it recurses too deeply");
            }
        };
    }

    private static String syntaxProblem(Throwable failure) {
        String detail =
                String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage());
        Matcher column = Pattern.compile("column (\\d+)").matcher(detail);
        if (detail.contains("<EOF>")) {
            return "it ends too soon";
        }
        return column.find()
                ? "there is a mistake at character " + column.group(1)
                : detail.lines().findFirst().orElse("");
    }

    private static Scope standard() {
        Scope scope = Scope.newEmptyScope();
        BuiltinFunctionLoader.getInstance().loadFunctions(JqLibrary.class.getClassLoader(), Versions.JQ_1_7, scope);
        scope.setValue("ENV", Values.object());
        try {
            JqExactness.imposedOn(
                            ExpressionParser.compile(Bundled.text(JqLibrary.class, "prelude.jq"), Versions.JQ_1_7))
                    .apply(scope, Values.NULL, _ -> {});
        } catch (JsonQueryException e) {
            throw new IllegalStateException("the prelude does not compile", e);
        }
        for (int arity = 1; arity <= 3; arity++) {
            scope.addFunction("range", arity, cancellable(scope.getFunction("range", arity)));
        }
        for (String name : List.of("floor", "ceil", "round")) {
            shortcut(scope, name, input -> input.isIntegralNumber() ? input : null);
        }
        shortcut(
                scope,
                "length",
                input -> input.isIntegralNumber()
                        ? Values.of(input.bigIntegerValue().abs())
                        : null);
        shortcut(scope, "tonumber", Values::num);
        shortcut(scope, "tojson", input -> Values.of(Values.json(input)));
        shortcut(scope, "tostring", input -> input.isString() ? input : Values.of(Values.json(input)));
        shortcut(scope, "fromjson", input -> input.isString() ? Values.parse(input.asString()) : null);
        scope.addFunction("gmtime", 0, (_, _, input, _, output, _) -> output.emit(JqDates.gmtime(input), null));
        scope.addFunction("mktime", 0, (_, _, input, _, output, _) -> output.emit(JqDates.mktime(input), null));
        withText(scope, "strftime", JqDates::strftime);
        withText(scope, "strptime", JqDates::strptime);
        Function fromEntries = scope.getFunction("from_entries", 0);
        scope.addFunction(
                "from_entries",
                0,
                (inner, args, input, path, output, version) -> fromEntries.apply(
                        inner, args, input, path, (value, _) -> output.emit(Values.sorted(value), null), version));
        byKey(
                scope,
                "sort_by",
                groups -> Values.list()
                        .addAll(groups.stream().flatMap(List::stream).toList()));
        byKey(
                scope,
                "group_by",
                groups -> Values.list()
                        .addAll(groups.stream().map(JqLibrary::asList).toList()));
        byKey(
                scope,
                "min_by",
                groups -> groups.isEmpty() ? Values.NULL : groups.getFirst().getFirst());
        byKey(
                scope,
                "max_by",
                groups -> groups.isEmpty() ? Values.NULL : groups.getLast().getLast());
        return scope;
    }

    private static void withText(Scope scope, String name, BiFunction<JsonNode, String, JsonNode> function) {
        scope.addFunction(
                name,
                1,
                (inner, args, input, _, output, _) -> args.getFirst()
                        .apply(inner, input, text -> output.emit(function.apply(input, Values.text(text)), null)));
    }

    private static JsonNode asList(List<JsonNode> items) {
        return Values.list().addAll(items);
    }

    /** {@code range} is the only loop that can run without growing the stack. */
    private static Function cancellable(Function range) {
        return (scope, args, input, path, output, version) -> range.apply(
                scope,
                args,
                input,
                path,
                (value, valuePath) -> {
                    JsonNode cancelled = scope.getValue(CANCELLED);
                    if (cancelled != null && cancelled.asBoolean()) {
                        throw new Leave(null);
                    }
                    output.emit(value, valuePath);
                },
                version);
    }

    private interface Shortcut {
        @Nullable
        JsonNode of(JsonNode input);
    }

    /** Answers in place of the library's function, wherever the shortcut has an answer. */
    private static void shortcut(Scope scope, String name, Shortcut shortcut) {
        Function original = scope.getFunction(name, 0);
        scope.addFunction(name, 0, (inner, args, input, path, output, version) -> {
            JsonNode answer = shortcut.of(input);
            if (answer == null) {
                original.apply(inner, args, input, path, output, version);
            } else {
                output.emit(answer, null);
            }
        });
    }

    private interface FromGroups {
        JsonNode of(List<List<JsonNode>> groups);
    }

    /** A function of a list's items, grouped by a key and in the keys' exact order. */
    private static void byKey(Scope scope, String name, FromGroups result) {
        scope.addFunction(name, 1, (inner, args, input, _, output, _) -> {
            if (!input.isArray()) {
                throw new JsonQueryException(name + " needs a list, not " + Values.json(input));
            }
            SortedMap<JsonNode, List<JsonNode>> groups = new TreeMap<>(JqExactness.ORDER);
            for (JsonNode item : input) {
                ArrayNode key = Values.list();
                args.getFirst().apply(inner, item, key::add);
                groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(item);
            }
            output.emit(result.of(List.copyOf(groups.values())), null);
        });
    }
}
