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
import dev.heddle.source.ToonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one change to a text, touching only the bytes of what changes. */
final class Splicer {
    private final Layout layout;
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
            droppedComments = hasComments(table.get());
            return new Splicer(edited(), language).apply(change);
        }
        switch (change) {
            case Change.Put put -> put(put.place(), put.value(), put.later());
            case Change.Remove _ -> remove(found(change.place()));
            case Change.Insert insert -> insert(insert.place(), insert.value(), null);
            case Change.RenameKey rename ->
                edit(requireNonNull(found(rename.place()).key()).span(), Spelling.key(rename.key(), language));
            case Change.Copy copy -> carry(found(copy.from()), copy.place(), false);
            case Change.Move move -> {
                carry(found(move.from()), move.place(), true);
                Splicer rest = new Splicer(edited(), language);
                Member left = rest.found(move.from().shifted(move.place(), 1));
                rest.remove(left, isBlockItem(found(move.from())) && !droppedComments);
                return rest.edited();
            }
        }
        return edited();
    }

    boolean droppedComments() {
        return droppedComments;
    }

    /** An anchor with uses that lies around or within what a change touches. */
    Optional<String> anchorTouchedBy(Change change) {
        return placesOf(change)
                .flatMap(place -> Stream.concat(
                        layout.find(place).stream()
                                .flatMap(layout::allBelow)
                                .flatMap(member -> Stream.of(member, layout.followed(member))),
                        Stream.iterate(place, above -> !above.steps().isEmpty(), Place::parent)
                                .flatMap(above -> layout.find(above).stream())
                                .map(layout::followed)
                                .flatMap(member -> Stream.iterate(member, Objects::nonNull, Member::owner))))
                .filter(layout::isAliased)
                .flatMap(member -> layout.anchorOf(member).stream())
                .findFirst();
    }

    boolean overridesAMerge(Place place) {
        return layout.find(place.parent())
                .map(layout::followed)
                .filter(owner -> layout.own(owner, place.last()).isPresent()
                        && layout.own(owner, "<<").isPresent())
                .isPresent();
    }

    private static Stream<Place> placesOf(Change change) {
        return change instanceof Change.Move move ? Stream.of(move.from(), move.place()) : Stream.of(change.place());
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
        return placesOf(change)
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

    private boolean isIn(Member member, Style style) {
        return member.owner() != null && layout.style(member.owner()) == style;
    }

    private boolean isBlockItem(Member member) {
        return member.key() == null && isIn(member, Style.BLOCK);
    }

    private boolean hasComments(Member member) {
        List<Span> values = layout.allBelow(member)
                .map(Member::value)
                .filter(Scalar.class::isInstance)
                .map(Element::span)
                .toList();
        return IntStream.range(member.start(), member.end())
                .anyMatch(at -> text.charAt(at) == '#'
                        && values.stream().noneMatch(value -> value.start() <= at && at < value.end()));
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
        boolean inBlock = member.owner() == null ? language != Language.JSON : isIn(member, Style.BLOCK);
        String anchor = layout.anchorOf(member).map(name -> "&" + name + " ").orElse("");
        if (written && old instanceof Scalar && value instanceof Scalar scalar) {
            boolean isBlockText = language == Language.YAML && "|>".indexOf(text.charAt(content)) >= 0;
            edit(
                    old.span().start(),
                    member.end(),
                    anchor
                            + (isBlockText && isSafeAsBlockText(scalar)
                                    ? blockText(member, scalar.text())
                                    : inStyleOf(text.charAt(content), scalar, !inBlock)));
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

    /** Text that was quoted stays quoted, and in the same way. */
    private String inStyleOf(char first, Scalar value, boolean inFlow) {
        if (value.type() != Element.Type.STRING || (first != '"' && (first != '\'' || language != Language.YAML))) {
            return Spelling.scalar(value, language, inFlow);
        }
        return first == '\'' && value.text().chars().noneMatch(Character::isISOControl)
                ? "'" + value.text().replace("'", "''") + "'"
                : ToonWriter.quoted(value.text());
    }

    private static boolean isSafeAsBlockText(Scalar value) {
        return value.type() == Element.Type.STRING
                && value.text().matches("[^\\s\\p{C}](?:[^\\p{C}]|\n)*+")
                && !value.text().matches("(?s).*([\\s]\n|[^\\S\n])");
    }

    private String blockText(Member member, String value) {
        String indent = layout.indentTo(member.start()) + Spelling.STEP;
        int second = layout.lineEnd(layout.contentOf(member.value())) + 1;
        String used = second < member.end() ? layout.indentOfLine(second) : "";
        return (value.endsWith("\n") ? "|" : "|-")
                + Spelling.indented(
                        "\n" + value.stripTrailing(),
                        used.length() > layout.indentTo(member.start()).length() ? used : indent);
    }

    /** @param spelt the item as it is written elsewhere, if that fits here */
    private void insert(Place place, Element value, @Nullable Function<Style, Optional<String>> spelt) throws Refusal {
        Member list = layout.find(place.parent()).map(layout::followed).orElse(null);
        if (list == null || !(list.value() instanceof Sequence written)) {
            put(place.parent(), Elements.list(List.of(value)), List.of());
            return;
        }
        boolean opensBlock = written.items().isEmpty() && language != Language.JSON && isIn(list, Style.BLOCK);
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
        boolean block = isBlockItem(item);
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
        droppedComments = hasComments(item)
                || from < item.start()
                || !text.substring(item.end(), until).isBlank();
        insert(to, item.value(), style -> {
            boolean fits = isIn(item, style)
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
        recount(owner, members.size() + 1);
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

    private void recount(Member owner, int count) {
        if (language == Language.TOON && owner.value() instanceof Sequence list) {
            int from = list.span().start() + 1;
            edit(
                    from,
                    from
                            + (int) text.substring(from)
                                    .chars()
                                    .takeWhile(Character::isDigit)
                                    .count(),
                    Integer.toString(count));
        }
    }

    private void remove(Member member) {
        remove(member, false);
    }

    private void remove(Member member, boolean withComments) {
        Member owner = requireNonNull(member.owner());
        List<Member> members = layout.members(owner);
        int index = (int) members.stream()
                .takeWhile(other -> other.start() < member.start())
                .count();
        recount(owner, members.size() - 1);
        if (layout.style(owner) == Style.FLOW) {
            removeFromFlow(members, index);
            return;
        }
        int lineEnd = layout.lineEnd(member.end());
        String empty = language == Language.TOON ? "" : owner.value() instanceof Sequence ? " []" : " {}";
        if (layout.startsLine(member.start())) {
            int from = withComments ? layout.withCommentsAbove(member) : layout.lineStart(member.start());
            boolean alone = members.size() == 1 && !empty.isEmpty();
            if (alone && owner.owner() == null) {
                edit(member.start(), lineEnd, empty.strip());
                return;
            }
            edit(Math.max(0, from - 1), from == 0 ? Math.min(text.length(), lineEnd + 1) : lineEnd, "");
            if (alone) {
                int at = layout.anchorOf(owner)
                        .map(name -> text.indexOf("&" + name, owner.opened()) + 1 + name.length())
                        .orElse(owner.opened());
                edit(at, at, empty);
            }
        } else if (members.size() == 1) {
            edit(owner.opened(), lineEnd, empty);
        } else {
            // It shares its line with a dash, which the next one moves up to; comments between them go above.
            int next = members.get(index + 1).start();
            // Any deeper than that line, they would join a block of text that ends above it.
            String comments = text.substring(lineEnd + 1, layout.lineStart(next))
                    .replaceAll("(?m)^[ \t]++(?=#)", layout.indentOfLine(member.start()));
            edit(
                    layout.lineStart(member.start()),
                    layout.lineStart(member.start()),
                    comments.isBlank() ? "" : comments);
            edit(member.start(), next, "");
        }
    }

    private void removeFromFlow(List<Member> members, int index) {
        Member member = members.get(index);
        boolean last = index == members.size() - 1;
        int from = last && index > 0 ? members.get(index - 1).end() : member.start();
        int until = last ? member.end() : members.get(index + 1).start();
        int comma = layout.significantFrom(member.end());
        if (language == Language.TOON) {
            edit(from - (members.size() == 1 && text.charAt(from - 1) == ' ' ? 1 : 0), until, "");
        } else if (members.size() > 1
                && !(text.substring(from, member.start()) + text.substring(member.end(), until)).contains("#")) {
            edit(from, until, "");
        } else if (members.size() == 1 && !hasComments(requireNonNull(member.owner()))) {
            edit(layout.contentOf(member.owner().value()) + 1, member.owner().end() - 1, "");
        } else {
            edit(member.start(), member.end(), "");
            edit(comma, text.startsWith(",", comma) ? comma + 1 : comma, "");
        }
    }
}
