package dev.heddle.schema;

/**
 * A key of a group.
 *
 * @param fallback what leaving it out means, as it would be written; or empty
 * @param isUsual whether a form shows it even while it is left out
 */
public record Field(String name, Shape shape, String help, boolean isRequired, boolean isUsual, String fallback) {
    public static Field of(String name, Shape shape, String help) {
        return new Field(name, shape, help, false, false, "");
    }

    public static Field text(String name, String help) {
        return of(name, Shape.TEXT, help);
    }

    public Field required() {
        return new Field(name, shape, help, true, true, fallback);
    }

    public Field usual() {
        return new Field(name, shape, help, isRequired, true, fallback);
    }

    public Field or(String otherwise) {
        return new Field(name, shape, help, isRequired, isUsual, otherwise);
    }
}
