package dev.heddle.app.window;

import dev.heddle.view.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.MenuButton;

/** The title of a result, which drops down to the other things that could be shown. */
final class Chooser<T> extends MenuButton {
    private final Consumer<T> choose;
    private List<T> choices = List.of();

    Chooser(String name, Consumer<T> choose) {
        this.choose = choose;
        getStyleClass().addAll("title-choice", "clippable");
        setMnemonicParsing(false);
        setMinWidth(56);
        Widgets.named(this, name);
    }

    void show(List<T> all, Optional<T> chosen) {
        setText(chosen.map(Object::toString).orElse(""));
        if (!all.equals(choices)) {
            choices = all;
            getItems()
                    .setAll(all.stream()
                            .map(choice -> Widgets.menuItem(String.valueOf(choice), () -> choose.accept(choice)))
                            .toList());
        }
    }
}
