package dev.heddle.editor.edit;

import static java.util.Objects.requireNonNull;

import dev.heddle.editor.edit.Layout.Member;
import dev.heddle.editor.edit.Layout.Style;
import dev.heddle.load.Language;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;

/** The edits that take one member out of its list or its map. */
final class Removal {
    private final Layout layout;
    private final String text;
    private final Language language;
    private final List<TextEdit> edits = new ArrayList<>();

    private Removal(Layout layout) {
        this.layout = layout;
        this.text = layout.text;
        this.language = layout.language;
    }

    /** @param withComments whether the comment lines directly above it go too */
    static List<TextEdit> of(Layout layout, Member member, boolean withComments) {
        Removal removal = new Removal(layout);
        removal.remove(member, withComments);
        return removal.edits;
    }

    private void edit(int from, int to, String replacement) {
        edits.add(new TextEdit(new Span(from, to), replacement));
    }

    private void remove(Member member, boolean withComments) {
        Member owner = requireNonNull(member.owner());
        List<Member> members = layout.members(owner);
        int index = (int) members.stream()
                .takeWhile(other -> other.start() < member.start())
                .count();
        edits.addAll(layout.recounted(owner, members.size() - 1));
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
        } else if (members.size() == 1 && !layout.hasComments(requireNonNull(member.owner()))) {
            edit(layout.contentOf(member.owner().value()) + 1, member.owner().end() - 1, "");
        } else {
            edit(member.start(), member.end(), "");
            edit(comma, text.startsWith(",", comma) ? comma + 1 : comma, "");
        }
    }
}
