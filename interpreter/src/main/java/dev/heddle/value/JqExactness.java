package dev.heddle.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.JsonNodeComparator;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;
import net.thisptr.jackson.jq.internal.tree.NegativeExpression;
import net.thisptr.jackson.jq.internal.tree.ObjectConstruction;
import net.thisptr.jackson.jq.internal.tree.StringInterpolation;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.Assignment;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * Keeps whole numbers exact and keys sorted inside a compiled jq program.
 *
 * <p>jackson-jq compares, divides and negates through doubles, and has no hook for operators, so this replaces them
 * in its syntax tree by reflection. {@code JqTest} fails if another version of the library moves what it relies on.
 */
final class JqExactness {
    static final Comparator<JsonNode> ORDER = new JsonNodeComparator() {
        @Override
        protected int compareNumberNode(JsonNode a, JsonNode b) {
            return Values.compareNumbers(a, b).orElseGet(() -> super.compareNumberNode(a, b));
        }
    };

    private static final String TREE = "net.thisptr.jackson.jq.internal.";

    private JqExactness() {}

    static Expression imposedOn(Expression program) {
        try {
            return (Expression) rewritten(program);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("jackson-jq's syntax tree has changed", e);
        }
    }

    private static Object rewritten(Object node) throws ReflectiveOperationException {
        if (node instanceof BinaryOperator operator) {
            return new Exact(operator);
        }
        if (node instanceof List<?> items) {
            List<@Nullable Object> copy = new ArrayList<>();
            for (Object item : items) {
                copy.add(item == null ? null : rewritten(item));
            }
            return copy;
        }
        for (Class<?> type = node.getClass(); type.getName().startsWith(TREE); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    Object value = field.get(node);
                    Object replacement = value == null ? null : rewritten(value);
                    if (field.getType().isInstance(replacement)) {
                        field.set(node, replacement);
                    }
                }
            }
        }
        if (node instanceof StringInterpolation) {
            Field parts = StringInterpolation.class.getDeclaredField("interpolations");
            parts.setAccessible(true);
            // The library would write 12345678.5 with an exponent.
            parts.set(
                    node,
                    ((List<?>) parts.get(node))
                            .stream()
                                    .map(part -> (Pair<?, ?>) part)
                                    .map(part -> Pair.of(
                                            part._1,
                                            mapped(
                                                    (Expression) part._2,
                                                    value -> value.isNumber() ? Values.of(Values.text(value)) : value)))
                                    .toList());
        }
        if (node instanceof NegativeExpression) {
            Field operand = NegativeExpression.class.getDeclaredField("value");
            operand.setAccessible(true);
            return mapped((Expression) operand.get(node), JqExactness::negated);
        }
        return node instanceof ObjectConstruction || node instanceof Assignment
                ? mapped((Expression) node, Values::sorted)
                : node;
    }

    private interface Change {
        JsonNode of(JsonNode value) throws JsonQueryException;
    }

    private static Expression mapped(Expression inner, Change change) {
        return (scope, input, _, output, _) -> inner.apply(scope, input, value -> output.emit(change.of(value), null));
    }

    private static JsonNode negated(JsonNode value) throws JsonQueryException {
        if (!value.isNumber()) {
            throw new JsonQueryException(Values.json(value) + " cannot be negated");
        }
        return value.isIntegralNumber() ? Values.of(value.bigIntegerValue().negate()) : Values.of(-value.doubleValue());
    }

    private record Exact(BinaryOperator original) implements BinaryOperator {
        @Override
        public JsonNode apply(ObjectMapper mapper, JsonNode left, JsonNode right) throws JsonQueryException {
            JsonNode exact = switch (image()) {
                case "==" -> Values.of(ORDER.compare(left, right) == 0);
                case "!=" -> Values.of(ORDER.compare(left, right) != 0);
                case "<" -> Values.of(ORDER.compare(left, right) < 0);
                case "<=" -> Values.of(ORDER.compare(left, right) <= 0);
                case ">" -> Values.of(ORDER.compare(left, right) > 0);
                case ">=" -> Values.of(ORDER.compare(left, right) >= 0);
                default ->
                    left.isIntegralNumber() && right.isIntegralNumber()
                            ? whole(left.bigIntegerValue(), right.bigIntegerValue())
                            : null;
            };
            return exact != null ? exact : Values.sorted(original.apply(mapper, left, right));
        }

        private @Nullable JsonNode whole(BigInteger a, BigInteger b) {
            return switch (image()) {
                case "+" -> Values.of(a.add(b));
                case "-" -> Values.of(a.subtract(b));
                case "*" -> Values.of(a.multiply(b));
                case "/" -> b.signum() != 0 && a.remainder(b).signum() == 0 ? Values.of(a.divide(b)) : null;
                case "%" -> b.signum() != 0 ? Values.of(a.remainder(b)) : null;
                default -> null;
            };
        }

        @Override
        public String image() {
            return original.image();
        }
    }
}
