package dev.heddle.provider;

/**
 * An argument of a verb, or a key of a provider's config.
 *
 * @param isPrimary whether a {@code with} that is not a map goes to it
 * @param alias another name for it, or empty
 */
public record Arg(String name, Form form, String help, boolean isRequired, boolean isPrimary, String alias) {
    public enum Form {
        TEXT,
        NUMBER,
        BOOLEAN,
        LIST,
        MAP,
        ANY,
        JQ,
        /** A map with {@code run}, {@code with} and {@code read}. */
        STEP,
        STEPS,
        BRANCHES
    }

    public static Arg of(String name, Form form, String help) {
        return new Arg(name, form, help, false, false, "");
    }

    public static Arg text(String name, String help) {
        return of(name, Form.TEXT, help);
    }

    public static Arg number(String name, String help) {
        return of(name, Form.NUMBER, help);
    }

    public Arg required() {
        return new Arg(name, form, help, true, isPrimary, alias);
    }

    public Arg primary() {
        return new Arg(name, form, help, isRequired, true, alias);
    }

    public Arg or(String otherName) {
        return new Arg(name, form, help, isRequired, isPrimary, otherName);
    }

    public boolean isCalled(String word) {
        return name.equals(word) || (!alias.isEmpty() && alias.equals(word));
    }
}
