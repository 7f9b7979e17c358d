package dev.heddle.editor.edit;

import static java.util.Objects.requireNonNull;

import dev.heddle.source.Element;
import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Elements;
import dev.heddle.source.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change to a file's tree. The place of an item that is put in is where it will be, before anything else moves. */
public sealed interface Change {
    Place place();

    /**
     * Gives a place a value, and makes the maps that lead to it.
     *
     * @param later the keys that a new one should stand before
     */
    record Put(Place place, Element value, List<String> later) implements Change {
        public Put(Place place, Element value) {
            this(place, value, List.of());
        }
    }

    record Remove(Place place) implements Change {}

    record Insert(Place place, Element value) implements Change {}

    record Copy(Place from, Place place) implements Change {}

    record Move(Place from, Place place) implements Change {
        /** Where the item is afterwards. */
        public Place landing() {
            return place.shifted(from.shifted(place, 1), -1);
        }
    }

    record RenameKey(Place place, String key) implements Change {}

    /** Those whose text it edits. */
    default Stream<Place> places() {
        return this instanceof Move move ? Stream.of(move.from(), place()) : Stream.of(place());
    }

    /** The tree that the change means, whatever the text looks like. */
    default Element appliedTo(Element file) {
        return switch (this) {
            case Put put -> changed(file, place().steps(), _ -> put.value());
            case Remove _ -> changed(file, place().steps(), _ -> null);
            case Insert insert ->
                changed(file, place().parent().steps(), list -> {
                    List<Element> items =
                            new ArrayList<>(list instanceof Sequence written ? written.items() : List.of());
                    items.add(place().index(), insert.value());
                    return Elements.list(items);
                });
            case Copy copy -> new Insert(place(), requireNonNull(copy.from().in(file))).appliedTo(file);
            case Move move ->
                new Remove(move.from().shifted(place(), 1)).appliedTo(new Copy(move.from(), place()).appliedTo(file));
            case RenameKey rename ->
                new Put(place().parent().then(rename.key()), requireNonNull(place().in(file)))
                        .appliedTo(new Remove(place()).appliedTo(file));
        };
    }

    private static Element changed(
            @Nullable Element owner, List<Object> steps, Function<@Nullable Element, @Nullable Element> change) {
        Element old = Place.child(owner, steps.getFirst());
        Element value = steps.size() == 1 ? change.apply(old) : changed(old, steps.subList(1, steps.size()), change);
        if (owner instanceof Sequence list && steps.getFirst() instanceof Integer index) {
            return Elements.list(Stream.of(
                            list.items().subList(0, index).stream(),
                            Stream.ofNullable(value),
                            list.items().stream().skip(index + 1L))
                    .flatMap(Function.identity())
                    .toList());
        }
        Map<String, Element> entries = new LinkedHashMap<>();
        (owner instanceof Mapping map ? map.entries() : List.<Entry>of())
                .forEach(entry -> entries.put(entry.name(), entry.value()));
        entries.compute((String) steps.getFirst(), (_, _) -> value);
        return Elements.of(entries);
    }
}
