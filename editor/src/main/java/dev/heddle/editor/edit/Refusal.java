package dev.heddle.editor.edit;

import static java.util.Objects.requireNonNull;

/** Why an edit was not made, in a sentence for the user. */
public final class Refusal extends Exception {
    public Refusal(String sentence) {
        super(sentence, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
