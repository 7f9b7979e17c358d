package dev.heddle.source;

import static java.util.stream.Collectors.joining;

import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way to a value in a file: the index of its document, and then keys and indexes. */
public record Place(List<Object> steps) {
    public static Place ofDocument(int index) {
        return new Place(List.of(index));
    }

    public Place then(String key) {
        return with(key);
    }

    public Place then(int index) {
        return with(index);
    }

    public Place with(Object step) {
        return new Place(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public Place parent() {
        return new Place(steps.subList(0, steps.size() - 1));
    }

    public Object last() {
        return steps.getLast();
    }

    /** Its index in its list, or -1 under a key. */
    public int index() {
        return last() instanceof Integer index ? index : -1;
    }

    /** Whether it is the other, or lies below it. */
    public boolean isWithin(Place other) {
        return steps.size() >= other.steps.size()
                && steps.subList(0, other.steps.size()).equals(other.steps);
    }

    /** Where this is once an item has been put at another place (1), or taken from there (-1). */
    public Place shifted(Place item, int by) {
        int depth = item.steps.size() - 1;
        if (steps.size() <= depth
                || !isWithin(item.parent())
                || !(steps.get(depth) instanceof Integer own)
                || own < item.index() + (by < 0 ? 1 : 0)) {
            return this;
        }
        List<Object> moved = new ArrayList<>(steps);
        moved.set(depth, own + by);
        return new Place(List.copyOf(moved));
    }

    public static @Nullable Element child(@Nullable Element owner, Object step) {
        if (owner instanceof Sequence list && step instanceof Integer index) {
            return index < list.items().size() ? list.items().get(index) : null;
        }
        return owner instanceof Mapping map && step instanceof String key ? map.get(key) : null;
    }

    /** The file is the list of its documents. */
    public @Nullable Element in(Element file) {
        Element element = file;
        for (Object step : steps) {
            element = child(element, step);
        }
        return element;
    }

    /** Visits each value in a file, owners first, in the order in which they are written. */
    public static void walk(Element file, BiConsumer<Place, Element> visitor) {
        new Place(List.of()).visit(file, visitor);
    }

    private void visit(Element element, BiConsumer<Place, Element> visitor) {
        visitor.accept(this, element);
        if (element instanceof Mapping map) {
            map.entries().forEach(entry -> then(entry.name()).visit(entry.value(), visitor));
        } else if (element instanceof Sequence list) {
            IntStream.range(0, list.items().size())
                    .forEach(i -> then(i).visit(list.items().get(i), visitor));
        }
    }

    @Override
    public String toString() {
        return steps.stream().map(String::valueOf).collect(joining("/"));
    }
}
