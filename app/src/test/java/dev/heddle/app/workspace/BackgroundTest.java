package dev.heddle.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackgroundTest {
    @Test
    void aFloodOfProgressIsDrawnOnceForEachBatchAndItsEndIsNotLost() {
        Queue<Runnable> batch = new ArrayDeque<>();
        List<Integer> drawn = new ArrayList<>();
        Consumer<Integer> progress = Background.newest(batch::add, drawn::add);

        IntStream.rangeClosed(1, 1000).forEach(progress::accept);
        batch.remove().run();
        progress.accept(1001);
        batch.remove().run();

        assertThat(drawn).containsExactly(1000, 1001);
        assertThat(batch).isEmpty();
    }
}
