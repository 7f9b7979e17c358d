package dev.heddle.editor.edit;

import dev.heddle.load.Language;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Parsed;
import dev.heddle.source.Place;
import dev.heddle.source.Span;
import dev.heddle.source.YamlReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text and its tree as it is written, with aliases not followed: where each part starts and ends, and in what style. */
final class Layout {
    private static final Pattern PROPERTIES = Pattern.compile("(?:[&!][^\\s,\\[\\]{}]*+(?:\\s++|#.*+)*+)*+");

    enum Style {
        BLOCK,
        /** Parted by a delimiter: within brackets, or after the header of a TOON list. */
        FLOW,
        /** A TOON table, or a part of one. */
        TABLE
    }

    /**
     * A value with what holds it.
     *
     * @param start where its key or its dash is; in a flow list, where it is itself
     * @param opened where its colon or its dash ends
     */
    record Member(
            Element value, @Nullable Scalar key, @Nullable Member owner, int start, int opened, int end) {}

    final String text;
    final Language language;
    private final IdentityHashMap<Element, Element> aliases = new IdentityHashMap<>();
    private final List<Parsed> documents;

    Layout(String text, Language language) {
        this.text = text;
        this.language = language;
        this.documents = language == Language.YAML ? YamlReader.readAsWritten(text, aliases) : language.read(text);
    }

    Member document(int index) {
        Element root = documents.get(index).root();
        return new Member(root, null, null, root.span().start(), root.span().start(), endOf(root));
    }

    /** The member itself, or the one that it is an alias of. */
    Member followed(Member member) {
        Element target = aliases.get(member.value());
        return target == null
                ? member
                : IntStream.range(0, documents.size())
                        .mapToObj(this::document)
                        .flatMap(this::allBelow)
                        .filter(each -> each.value().equals(target))
                        .findFirst()
                        .orElseThrow();
    }

    Stream<Member> allBelow(Member member) {
        return Stream.concat(Stream.of(member), members(member).stream().flatMap(this::allBelow));
    }

    /** The member under a key or an index, if it is written right there. */
    Optional<Member> own(Member owner, Object step) {
        List<Member> members = members(owner);
        return step instanceof Integer index
                ? members.stream().skip(index).findFirst().filter(member -> member.key() == null)
                : members.stream()
                        .filter(member ->
                                member.key() != null && member.key().text().equals(step))
                        .findFirst();
    }

    /** The same, or else the one that {@code <<} brings. */
    Optional<Member> child(Member owner, Object step) {
        return own(owner, step)
                .or(() -> own(owner, "<<").stream()
                        .map(this::followed)
                        .flatMap(merged ->
                                merged.value() instanceof Sequence ? members(merged).stream() : Stream.of(merged))
                        .flatMap(source -> child(followed(source), step).stream())
                        .findFirst());
    }

    Optional<Member> find(Place place) {
        Optional<Member> member = Optional.of(document((Integer) place.steps().getFirst()));
        for (Object step : place.steps().subList(1, place.steps().size())) {
            member = member.flatMap(owner -> child(followed(owner), step));
        }
        return member;
    }

    List<Member> members(Member owner) {
        List<Member> members = new ArrayList<>();
        if (owner.value() instanceof Mapping map) {
            for (Entry entry : map.entries()) {
                int afterKey = entry.key().span().end();
                int colon = significantFrom(afterKey);
                int opened = colon < text.length() && text.charAt(colon) == ':' ? colon + 1 : afterKey;
                members.add(new Member(
                        entry.value(),
                        entry.key(),
                        owner,
                        entry.key().span().start(),
                        opened,
                        Math.max(opened, isUnwritten(entry.value()) ? opened : endOf(entry.value()))));
            }
        } else if (owner.value() instanceof Sequence list) {
            boolean dashed = style(owner) == Style.BLOCK;
            int from = language == Language.TOON ? lineEnd(list.span().start()) : contentOf(list);
            for (Element item : list.items()) {
                int start = dashed ? significantFrom(from) : item.span().start();
                int opened = start + (dashed ? 1 : 0);
                from = isUnwritten(item) ? opened : endOf(item);
                members.add(new Member(item, null, owner, start, opened, from));
            }
        }
        return members;
    }

    private static boolean isUnwritten(Element value) {
        return value.span().start() == value.span().end();
    }

    /** Without the blank lines that a block of text takes with it. */
    private int endOf(Element value) {
        int end = value.span().end();
        while (end > value.span().start() && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    /** Past any anchor and tag. */
    int contentOf(Element value) {
        Matcher properties = PROPERTIES
                .matcher(text)
                .region(value.span().start(), value.span().end());
        return language == Language.YAML && properties.lookingAt()
                ? properties.end()
                : value.span().start();
    }

    Optional<String> anchorOf(Member member) {
        Matcher anchor = Pattern.compile("&([^\\s,\\[\\]{}]+)")
                .matcher(text)
                .region(member.value().span().start(), contentOf(member.value()));
        return anchor.find() ? Optional.of(anchor.group(1)) : Optional.empty();
    }

    boolean isAliased(Member member) {
        return aliases.containsValue(member.value());
    }

    Style style(Member collection) {
        Element value = collection.value();
        int start = contentOf(value);
        Member owner = collection.owner();
        if (language != Language.TOON) {
            return (start < value.span().end() && "[{".indexOf(text.charAt(start)) >= 0)
                            || (owner != null && style(owner) == Style.FLOW)
                    ? Style.FLOW
                    : Style.BLOCK;
        }
        if (owner != null && style(owner) == Style.TABLE) {
            return Style.TABLE;
        }
        if (isUnwritten(value) || text.charAt(start) != '[') {
            return Style.BLOCK;
        }
        if (text.startsWith("]{", text.indexOf(']', start))) {
            return Style.TABLE;
        }
        return value instanceof Sequence list
                        && !list.items().isEmpty()
                        && list.items().getFirst().span().start() < lineEnd(start)
                ? Style.FLOW
                : Style.BLOCK;
    }

    /** Past blanks and comments. */
    int significantFrom(int offset) {
        int at = offset;
        while (at < text.length()
                && (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '\u00A0' || text.charAt(at) == '#')) {
            at = text.charAt(at) == '#' ? lineEnd(at) : at + 1;
        }
        return at;
    }

    int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    int lineEnd(int offset) {
        int feed = text.indexOf('\n', offset);
        return feed < 0 ? text.length() : feed;
    }

    boolean startsLine(int offset) {
        return text.substring(lineStart(offset), offset).isBlank();
    }

    String indentOfLine(int offset) {
        String line = text.substring(lineStart(offset), lineEnd(offset));
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    /** The blanks that reach an offset's column. */
    String indentTo(int offset) {
        return text.substring(lineStart(offset), offset).replaceAll("[^\t]", " ");
    }

    /** Where the comment lines directly above a member start, or else its own line. */
    int withCommentsAbove(Member member) {
        int start = lineStart(member.start());
        while (start > 0 && text.startsWith(indentTo(member.start()) + "#", lineStart(start - 1))) {
            start = lineStart(start - 1);
        }
        return start;
    }

    /** An anchor with uses that lies around or within what a change touches. */
    Optional<String> anchorTouchedBy(Change change) {
        return change.places()
                .flatMap(place -> Stream.concat(
                        find(place).stream()
                                .flatMap(this::allBelow)
                                .flatMap(member -> Stream.of(member, followed(member))),
                        Stream.iterate(place, above -> !above.steps().isEmpty(), Place::parent)
                                .flatMap(above -> find(above).stream())
                                .map(this::followed)
                                .flatMap(member -> Stream.iterate(member, Objects::nonNull, Member::owner))))
                .filter(this::isAliased)
                .flatMap(member -> anchorOf(member).stream())
                .findFirst();
    }

    boolean overridesAMerge(Place place) {
        return find(place.parent())
                .map(this::followed)
                .filter(owner ->
                        own(owner, place.last()).isPresent() && own(owner, "<<").isPresent())
                .isPresent();
    }

    boolean isIn(Member member, Style style) {
        return member.owner() != null && style(member.owner()) == style;
    }

    boolean isBlockItem(Member member) {
        return member.key() == null && isIn(member, Style.BLOCK);
    }

    boolean hasComments(Member member) {
        List<Span> values = allBelow(member)
                .map(Member::value)
                .filter(Scalar.class::isInstance)
                .map(Element::span)
                .toList();
        return IntStream.range(member.start(), member.end())
                .anyMatch(at -> text.charAt(at) == '#'
                        && values.stream().noneMatch(value -> value.start() <= at && at < value.end()));
    }

    /** What a TOON list's header needs once it has this many items; nothing for any other owner. */
    List<TextEdit> recounted(Member owner, int count) {
        if (language != Language.TOON || !(owner.value() instanceof Sequence list)) {
            return List.of();
        }
        int from = list.span().start() + 1;
        int digits =
                (int) text.substring(from).chars().takeWhile(Character::isDigit).count();
        return List.of(new TextEdit(new Span(from, from + digits), Integer.toString(count)));
    }
}
