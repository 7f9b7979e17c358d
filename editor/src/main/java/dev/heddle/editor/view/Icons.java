package dev.heddle.editor.view;

import dev.heddle.source.Severity;
import dev.heddle.tree.Branch;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The signs for severities and answers, so that neither is told by colour alone. */
public final class Icons {
    private Icons() {}

    public static FontIcon of(Severity severity) {
        return switch (severity) {
            case ERROR -> styled(Feather.X_CIRCLE, "bad");
            case WARNING -> styled(Feather.ALERT_TRIANGLE, "warn");
            case INFO -> styled(Feather.INFO, "muted");
        };
    }

    static FontIcon of(Branch.Tone tone) {
        Ikon ikon = switch (tone) {
            case DONE -> Feather.CHECK;
            case REPEATED -> Feather.ROTATE_CW;
            case REFUSED -> Feather.X;
            case FLAGGED -> Feather.FLAG;
            case PLAIN -> Feather.MINUS;
        };
        return styled(ikon, style(tone));
    }

    static String style(Branch.Tone tone) {
        return switch (tone) {
            case DONE -> "good";
            case REPEATED, FLAGGED -> "warn";
            case REFUSED -> "bad";
            case PLAIN -> "muted";
        };
    }

    private static FontIcon styled(Ikon ikon, String style) {
        FontIcon icon = new FontIcon(ikon);
        icon.getStyleClass().add(style);
        return icon;
    }
}
