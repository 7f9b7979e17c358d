package dev.heddle.editor.view;

import static java.util.stream.Collectors.toMap;

import dev.heddle.editor.language.Highlight;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.load.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/** One line in its colours. Given another text, it changes only the runs that differ. */
final class CodeLine extends TextFlow {
    /** Not style classes, which would have a run matched against every selector again. */
    private static final Map<Highlight.Role, PseudoClass> ROLES = Stream.of(Highlight.Role.values())
            .collect(toMap(
                    role -> role, role -> PseudoClass.getPseudoClass(role.name().toLowerCase(Locale.ROOT))));

    /** Wider than its text, so that it never wraps. */
    private static final double SLACK = 8;

    /** All that decides how a line looks. */
    record Content(String text, boolean inBlockScalar) {}

    private record Run(int start, Highlight.@Nullable Role role) {}

    private double textWidth;

    CodeLine() {
        setTabSize(Ruler.TAB_SIZE);
    }

    double textWidth() {
        return textWidth;
    }

    void show(Content content, Language language, CodeText area) {
        String drawn = Ruler.drawn(content.text());
        List<Run> runs = runs(content, language, drawn);
        boolean restyled = false;
        for (int i = 0; i < runs.size(); i++) {
            if (i == getChildren().size()) {
                Text added = new Text();
                added.getStyleClass().add("tok");
                getChildren().add(added);
                restyled = true;
            }
            Text node = (Text) getChildren().get(i);
            Run run = runs.get(i);
            String words = drawn.substring(
                    run.start(), i + 1 < runs.size() ? runs.get(i + 1).start() : drawn.length());
            if (!words.equals(node.getText())) {
                node.setText(words);
            }
            restyled |= colour(node, run.role());
        }
        getChildren().remove(runs.size(), getChildren().size());
        if (restyled) {
            applyCss();
        }
        textWidth = area.ruler().widthOf(content.text());
        resize(Math.ceil(textWidth) + SLACK, area.lineHeight());
    }

    /** Says whether that is a change. */
    private static boolean colour(Text node, Highlight.@Nullable Role role) {
        if (node.getUserData() == role) {
            return false;
        }
        if (node.getUserData() instanceof Highlight.Role old) {
            node.pseudoClassStateChanged(ROLES.get(old), false);
        }
        if (role != null) {
            node.pseudoClassStateChanged(ROLES.get(role), true);
        }
        node.setUserData(role);
        return true;
    }

    private static List<Run> runs(Content content, Language language, String drawn) {
        int coloured = Math.min(drawn.length(), Highlighter.MAX_HIGHLIGHTED_LENGTH + 1);
        Highlight.@Nullable Role[] roles = new Highlight.Role[coloured];
        for (Highlight part : Highlighter.line(language, content.text(), content.inBlockScalar())) {
            Arrays.fill(roles, part.span().start(), Math.min(part.span().end(), coloured), part.role());
        }
        List<Run> runs = new ArrayList<>();
        for (int at = 0; at < coloured; at++) {
            // A space has no colour to show, and each run is a node to style and lay out.
            boolean joins = drawn.charAt(at) == ' ' && at < Highlighter.MAX_HIGHLIGHTED_LENGTH;
            if (!joins && (runs.isEmpty() || runs.getLast().role() != roles[at])) {
                runs.add(new Run(runs.isEmpty() ? 0 : at, roles[at]));
            }
        }
        return runs;
    }
}
