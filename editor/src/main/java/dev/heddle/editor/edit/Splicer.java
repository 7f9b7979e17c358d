package dev.heddle.editor.edit;

import static java.util.Objects.requireNonNull;

import dev.heddle.editor.edit.Layout.Member;
import dev.heddle.editor.edit.Layout.Style;
import dev.heddle.load.Language;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Elements;
import dev.heddle.source.Place;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one change to a text, touching only the bytes of what changes. */
final class Splicer {
    final Layout layout;
    private final String text;
    private final Language language;
    private final List<TextEdit> edits = new ArrayList<>();
    private boolean droppedComments;

    Splicer(String text, Language language) {
        this.layout = new Layout(text, language);
        this.text = text;
        this.language = language;
    }

    String apply(Change change) throws Refusal {
        Optional<Member> table = tableChangedBy(change);
        if (table.isPresent()) {
            // A table's rows must all be alike, so one that is to differ is first written out as items.
            replace(table.get(), table.get().value());
            droppedComments = layout.hasComments(table.get());
            return new Splicer(edited(), language).apply(change);
        }
        switch (change) {
            case Change.Put put -> put(put.place(), put.value(), put.later());
            case Change.Remove _ -> edits.addAll(Removal.of(layout, found(change.place()), false));
            case Change.Insert insert -> insert(insert.place(), insert.value(), null);
            case Change.RenameKey rename ->
                edit(requireNonNull(found(rename.place()).key()).span(), Spelling.key(rename.key(), language));
            case Change.Copy copy -> carry(found(copy.from()), copy.place(), false);
            case Change.Move move -> {
                carry(found(move.from()), move.place(), true);
                Splicer rest = new Splicer(edited(), language);
                Member left = rest.found(move.from().shifted(move.place(), 1));
                boolean withComments = layout.isBlockItem(found(move.from())) && !droppedComments;
                return TextEdit.applyAll(Removal.of(rest.layout, left, withComments), rest.text);
            }
        }
        return edited();
    }

    boolean droppedComments() {
        return droppedComments;
    }

    private Optional<Member> tableChangedBy(Change change) {
        if (language != Language.TOON
                || (change instanceof Change.Put put
                        && put.value() instanceof Scalar
                        && layout.find(put.place())
                                .filter(cell -> cell.value() instanceof Scalar)
                                .isPresent())) {
            return Optional.empty();
        }
        return change.places()
                .flatMap(place -> IntStream.range(1, place.steps().size())
                        .mapToObj(length -> new Place(place.steps().subList(0, length))))
                .flatMap(above -> layout.find(above).stream())
                .filter(member -> !(member.value() instanceof Scalar) && layout.style(member) == Style.TABLE)
                .findFirst();
    }

    private Member found(Place place) throws Refusal {
        return layout.find(place).orElseThrow(() -> new Refusal("That is no longer in the text."));
    }

    private void edit(int from, int to, String replacement) {
        edit(new Span(from, to), replacement);
    }

    private void edit(Span span, String replacement) {
        edits.add(new TextEdit(span, replacement));
    }

    private String edited() {
        return TextEdit.applyAll(edits, text);
    }

    private void put(Place place, Element value, List<String> later) throws Refusal {
        if (place.steps().size() == 1) {
            replace(found(place), value);
            return;
        }
        Member owner = layout.find(place.parent()).map(layout::followed).orElse(null);
        Optional<Member> own = owner == null ? Optional.empty() : layout.own(owner, place.last());
        if (own.isPresent()) {
            replace(own.get(), value);
        } else if (!(place.last() instanceof String key)) {
            throw new Refusal("That is no longer in the text.");
        } else if (owner == null || !(owner.value() instanceof Mapping map)) {
            put(place.parent(), Elements.map(key, value), owner == null ? later : List.of());
        } else if (map.entries().isEmpty()) {
            replace(owner, Elements.map(key, value));
        } else {
            int index = (int) map.entries().stream()
                    .takeWhile(entry -> !later.contains(entry.name()))
                    .count();
            add(
                    owner,
                    index,
                    Spelling.key(key, language)
                            + (layout.style(owner) == Style.BLOCK
                                    ? Spelling.afterKey(value, language)
                                    : ": " + Spelling.bracketed(value, language)));
        }
    }

    private void replace(Member member, Element value) {
        Element old = member.value();
        int content = Math.min(layout.contentOf(old), member.end());
        boolean written =
                content < member.end() && old.span().start() < old.span().end();
        boolean inBlock = member.owner() == null ? language != Language.JSON : layout.isIn(member, Style.BLOCK);
        String anchor = layout.anchorOf(member).map(name -> "&" + name + " ").orElse("");
        if (written && old instanceof Scalar && value instanceof Scalar scalar) {
            edit(old.span().start(), member.end(), anchor + new ScalarStyle(layout, member).spell(scalar, !inBlock));
        } else if (member.owner() == null) {
            edit(
                    old.span().start(),
                    member.end(),
                    Spelling.file(value, language).stripTrailing());
        } else if (language == Language.TOON && !inBlock) {
            List<Element> items = layout.members(member.owner()).stream()
                    .map(each -> each.start() == member.start() ? value : each.value())
                    .toList();
            replace(member.owner(), Elements.list(items));
        } else if (!inBlock) {
            String spelt = Spelling.indented(Spelling.bracketed(value, language), layout.indentOfLine(member.start()));
            boolean lacksColon = member.key() != null
                    && member.opened() == member.key().span().end();
            edit(
                    written ? old.span().start() : member.opened(),
                    member.end(),
                    (lacksColon ? ": " : written ? "" : " ") + anchor + spelt);
        } else {
            int from =
                    member.key() == null ? member.start() : member.key().span().end();
            String spelt = member.key() == null ? Spelling.item(value, language) : Spelling.afterKey(value, language);
            String anchored =
                    anchor.isEmpty() ? spelt : spelt.charAt(0) + " " + anchor + Spelling.flow(value, language);
            edit(from, member.end(), Spelling.indented(anchored, layout.indentTo(member.start())));
        }
    }

    /** @param spelt the item as it is written elsewhere, if that fits here */
    private void insert(Place place, Element value, @Nullable Function<Style, Optional<String>> spelt) throws Refusal {
        Member list = layout.find(place.parent()).map(layout::followed).orElse(null);
        if (list == null || !(list.value() instanceof Sequence written)) {
            put(place.parent(), Elements.list(List.of(value)), List.of());
            return;
        }
        boolean opensBlock = written.items().isEmpty() && language != Language.JSON && layout.isIn(list, Style.BLOCK);
        Style style = opensBlock ? Style.BLOCK : layout.style(list);
        Optional<String> carried = spelt == null ? Optional.empty() : spelt.apply(style);
        if (opensBlock && carried.isPresent() && layout.anchorOf(list).isEmpty()) {
            String head = language == Language.TOON
                    ? (list.key() == null ? "- [1]:\n  " : "[1]:\n  ")
                    : list.key() == null ? "- " : ":\n  ";
            edit(
                    list.key() == null ? list.start() : list.key().span().end(),
                    list.end(),
                    Spelling.indented(
                            head + Spelling.indented(carried.get(), Spelling.STEP), layout.indentTo(list.start())));
        } else if (written.items().isEmpty()
                || (language == Language.TOON && style == Style.FLOW && !(value instanceof Scalar))) {
            List<Element> items = new ArrayList<>(written.items());
            items.add(place.index(), value);
            replace(list, Elements.list(items));
        } else {
            add(
                    list,
                    place.index(),
                    carried.orElseGet(() -> style == Style.BLOCK
                            ? Spelling.item(value, language)
                            : Spelling.bracketed(value, language)));
        }
    }

    /** Puts an item somewhere else as it is written, with its comments if it moves, and without its anchors if it is copied. */
    private void carry(Member item, Place to, boolean moving) throws Refusal {
        boolean block = layout.isBlockItem(item);
        int from = block && moving && layout.startsLine(item.start())
                ? layout.withCommentsAbove(item) + layout.indentTo(item.start()).length()
                : item.start();
        int until = block && moving ? layout.lineEnd(item.end()) : item.end();
        List<TextEdit> anchors = moving
                ? List.of()
                : layout.allBelow(item)
                        .flatMap(member -> layout.anchorOf(member).stream().map(name -> {
                            int at = text.indexOf(
                                    "&" + name, member.value().span().start());
                            int end = at + 1 + name.length();
                            return new TextEdit(
                                    new Span(
                                            at - from, end + (text.startsWith(" ", end) && end < until ? 1 : 0) - from),
                                    "");
                        }))
                        .toList();
        String indent = block || layout.startsLine(from) ? layout.indentTo(item.start()) : layout.indentOfLine(from);
        String written = TextEdit.applyAll(anchors, text.substring(from, until))
                .replaceAll("\n[ \t]{0," + indent.length() + "}", "\n");
        droppedComments = layout.hasComments(item)
                || from < item.start()
                || !text.substring(item.end(), until).isBlank();
        insert(to, item.value(), style -> {
            boolean fits = layout.isIn(item, style)
                    && (style == Style.BLOCK
                            || language == Language.JSON
                            || (language == Language.YAML && !written.contains("\n")));
            droppedComments &= !fits;
            return fits ? Optional.of(written) : Optional.empty();
        });
        droppedComments &= moving;
    }

    private void add(Member owner, int index, String spelt) {
        List<Member> members = layout.members(owner);
        Member neighbour = members.get(Math.min(index, members.size() - 1));
        edits.addAll(layout.recounted(owner, members.size() + 1));
        if (layout.style(owner) == Style.FLOW) {
            boolean ownLines = members.stream().anyMatch(member -> layout.startsLine(member.start()))
                    || (spelt.contains("\n") && neighbour.key() == null);
            String indent = ownLines
                    ? layout.indentTo(members.stream()
                            .filter(member -> layout.startsLine(member.start()))
                            .findFirst()
                            .orElse(members.getFirst())
                            .start())
                    : layout.indentOfLine(neighbour.start());
            String parting = language == Language.TOON ? delimiter(owner) : ownLines ? ",\n" + indent : ", ";
            int at = index < members.size() ? neighbour.start() : neighbour.end();
            edit(
                    at,
                    at,
                    index < members.size()
                            ? Spelling.indented(spelt, indent) + parting
                            : parting + Spelling.indented(spelt, indent));
            return;
        }
        String indent = layout.indentTo(neighbour.start());
        if (index > 0) {
            int at = layout.lineEnd(members.get(index - 1).end());
            edit(at, at, Spelling.indented("\n" + spelt, indent));
        } else {
            int at = layout.startsLine(neighbour.start()) && neighbour.key() == null
                    ? layout.withCommentsAbove(neighbour) + indent.length()
                    : neighbour.start();
            edit(at, at, Spelling.indented(spelt, indent) + "\n" + indent);
        }
    }

    private String delimiter(Member list) {
        char last = text.charAt(text.indexOf(']', list.value().span().start()) - 1);
        return Character.isDigit(last) ? "," : String.valueOf(last);
    }
}
