package dev.heddle.editor.view;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Keeps a node for each thing on show. Building and styling a node costs far more than changing or moving one. */
final class Recycler<T, N extends Node> {
    private final List<Node> children;
    private final Supplier<N> maker;
    private Map<T, Deque<N>> showing = new HashMap<>();

    Recycler(List<Node> children, Supplier<N> maker) {
        this.children = children;
        this.maker = maker;
    }

    /** One for each thing, in their order. A node is filled, once it is a child, only if it showed something else. */
    List<N> nodesFor(List<T> things, BiConsumer<N, T> fill) {
        List<Optional<N>> kept = things.stream()
                .map(thing -> Optional.ofNullable(showing.get(thing)).map(Deque::poll))
                .toList();
        Deque<N> spare = new ArrayDeque<>();
        showing.values().forEach(spare::addAll);
        showing = new HashMap<>();
        List<N> nodes = new ArrayList<>();
        for (int i = 0; i < things.size(); i++) {
            T thing = things.get(i);
            N node = kept.get(i).orElseGet(() -> {
                N other = spare.isEmpty() ? add() : spare.remove();
                fill.accept(other, thing);
                return other;
            });
            showing.computeIfAbsent(thing, _ -> new ArrayDeque<>(1)).add(node);
            nodes.add(node);
        }
        children.removeAll(spare);
        return nodes;
    }

    private N add() {
        N node = maker.get();
        node.setManaged(false);
        children.add(node);
        node.applyCss();
        return node;
    }

    void clear() {
        nodesFor(List.of(), (_, _) -> {});
    }
}
