package dev.heddle.book.generate;

import dev.heddle.book.scenario.BookScenario;

/** A scenario that ends as its name claims. The name starts with the family's word and a colon. */
public record Generated(Family family, Script script, BookScenario scenario) {
    public String name() {
        return scenario.name();
    }

    /** The name without the family. */
    public String claim() {
        return name().substring(family.word().length() + 2);
    }

    /** The text of a file that holds it alone. */
    public String text() {
        return scenario.source().text();
    }
}
