package dev.heddle.provider.builtin;

import dev.heddle.provider.Call;
import dev.heddle.provider.Cancelled;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import tools.jackson.databind.JsonNode;

/** The connections of one {@code redis} instance. */
final class RedisConnections implements Instance {
    private final RedisServer server;
    /** Last in, first out, so that a {@code MULTI} spread over steps stays on its connection. */
    private final Deque<RedisLink> idle = new ConcurrentLinkedDeque<>();

    private final Map<Object, Deque<RedisLink>> ofBranches = new ConcurrentHashMap<>();
    private final Set<RedisLink> open = ConcurrentHashMap.newKeySet();

    RedisConnections(RedisServer server) {
        this.server = server;
    }

    /** The value is the reply, and the output its text. A command is never sent twice. */
    Observation send(List<String> words, Call call) throws StepFailure {
        Object branch = call.branch();
        Deque<RedisLink> pool =
                branch == null ? idle : ofBranches.computeIfAbsent(branch, _ -> new ConcurrentLinkedDeque<>());
        RedisLink link = take(pool);
        try {
            return call.blocking(Web.DEFAULT_LIMIT_SECONDS, () -> {
                JsonNode reply = link.send(words);
                return Observation.of(reply, reply.isNull() ? "(nil)" : Values.text(reply));
            });
        } catch (Cancelled e) {
            // Its reply may still come, and would be taken for the next command's.
            link.close();
            throw e;
        } finally {
            pool.push(link);
        }
    }

    /** A server that was restarted meanwhile has closed the idle ones, which is no fault of this step. */
    private RedisLink take(Deque<RedisLink> pool) {
        for (RedisLink link = pool.poll(); link != null; link = pool.poll()) {
            if (link.isReady()) {
                return link;
            }
            drop(link);
        }
        RedisLink link = new RedisLink(server);
        open.add(link);
        return link;
    }

    private void drop(RedisLink link) {
        link.close();
        open.remove(link);
    }

    @Override
    public void leave(Object branch) {
        Deque<RedisLink> pool = ofBranches.remove(branch);
        if (pool != null) {
            pool.forEach(this::drop);
        }
    }

    @Override
    public void close() {
        for (RedisLink link : open) {
            drop(link);
        }
    }
}
