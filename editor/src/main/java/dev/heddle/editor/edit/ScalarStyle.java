package dev.heddle.editor.edit;

import dev.heddle.editor.edit.Layout.Member;
import dev.heddle.load.Language;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.ToonWriter;

/** Spells a single value as the one that it replaces was spelt. */
record ScalarStyle(Layout layout, Member member) {
    String spell(Scalar value, boolean inFlow) {
        char first = layout.text.charAt(layout.contentOf(member.value()));
        boolean isBlockText = layout.language == Language.YAML && "|>".indexOf(first) >= 0;
        return isBlockText && isSafeAsBlockText(value) ? blockText(value.text()) : inStyleOf(first, value, inFlow);
    }

    /** Text that was quoted stays quoted, and in the same way. */
    private String inStyleOf(char first, Scalar value, boolean inFlow) {
        if (value.type() != Element.Type.STRING
                || (first != '"' && (first != '\'' || layout.language != Language.YAML))) {
            return Spelling.scalar(value, layout.language, inFlow);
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

    private String blockText(String value) {
        String indent = layout.indentTo(member.start()) + Spelling.STEP;
        int second = layout.lineEnd(layout.contentOf(member.value())) + 1;
        String used = second < member.end() ? layout.indentOfLine(second) : "";
        return (value.endsWith("\n") ? "|" : "|-")
                + Spelling.indented(
                        "\n" + value.stripTrailing(),
                        used.length() > layout.indentTo(member.start()).length() ? used : indent);
    }
}
