package dev.heddle.source;

import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values that are yet to be written, and so have no place. */
public final class Elements {
    private Elements() {}

    public static Scalar text(String text) {
        return new Scalar(text, Element.Type.STRING, false, Span.START);
    }

    /** A number, a boolean or null, to be written exactly so. */
    public static Scalar raw(String text) {
        return new Scalar(text, YamlScalars.typeOf(text), true, Span.START);
    }

    public static Sequence list(List<?> items) {
        return new Sequence(items.stream().map(Elements::of).toList(), Span.START);
    }

    /** Keys and values in turn. */
    public static Mapping map(Object... pairs) {
        return new Mapping(
                IntStream.range(0, pairs.length / 2)
                        .mapToObj(i -> new Entry(text((String) pairs[2 * i]), of(pairs[2 * i + 1])))
                        .toList(),
                Span.START);
    }

    public static Element of(Object value) {
        return switch (value) {
            case Element element -> element;
            case String text -> text(text);
            case List<?> items -> list(items);
            case Map<?, ?> entries ->
                map(entries.entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toArray());
            default -> raw(value.toString());
        };
    }

    /** A file, as the list of its documents. */
    public static Sequence file(List<Parsed> documents) {
        return list(documents.stream().map(Parsed::root).toList());
    }

    /** Whether two say the same, wherever they stand and in whatever order their keys do. */
    public static boolean same(@Nullable Element a, @Nullable Element b) {
        return switch (a) {
            case null -> b == null;
            case Scalar one ->
                b instanceof Scalar other
                        && one.type() == other.type()
                        && (one.isNull() || one.text().equals(other.text()));
            case Sequence one ->
                b instanceof Sequence other
                        && one.items().size() == other.items().size()
                        && IntStream.range(0, one.items().size())
                                .allMatch(i ->
                                        same(one.items().get(i), other.items().get(i)));
            case Mapping one ->
                b instanceof Mapping other
                        && one.entries().size() == other.entries().size()
                        && one.entries().stream().allMatch(entry -> same(entry.value(), other.get(entry.name())));
        };
    }
}
