package dev.heddle.journal;

import dev.heddle.source.Span;

/**
 * One execution of one step.
 *
 * @param id its place in the scenario, the same in every run: such as {@code method/0/2/branch 1/0}
 * @param lane the branch or pass that it is directly in, such as {@code branch 2}; or empty
 * @param parent the id of its block, or empty
 * @param span where it is written in the scenario's file
 */
public record StepRef(
        String scenario,
        String section,
        String phase,
        String id,
        String parent,
        String lane,
        String verb,
        String desc,
        Span span) {
    public String label() {
        return desc.isEmpty() ? verb : desc;
    }
}
