package dev.heddle.schema;

/**
 * A key of a group.
 *
 * @param fallback what leaving it out means, as it would be written; or empty
 */
public record Field(String name, Shape shape, String help, boolean isRequired, String fallback) {
    public static Field of(String name, Shape shape, String help) {
        return new Field(name, shape, help, false, "");
    }

    public static Field text(String name, String help) {
        return of(name, Shape.TEXT, help);
    }

    public Field required() {
        return new Field(name, shape, help, true, fallback);
    }

    public Field or(String otherwise) {
        return new Field(name, shape, help, isRequired, otherwise);
    }
}
