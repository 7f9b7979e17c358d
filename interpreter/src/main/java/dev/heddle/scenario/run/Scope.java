package dev.heddle.scenario.run;

import dev.heddle.provider.Observation;
import dev.heddle.source.Words;
import java.util.HashMap;
import java.util.Map;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.TreePMap;
import tools.jackson.databind.JsonNode;

/**
 * What a list of steps can see, as a value that can be copied and compared.
 *
 * @param written the names bound since its branch began
 * @param last what a composed verb would give if its body ended now
 * @param gap whether a known gap has shown
 */
record Scope(JsonNode params, PMap<String, JsonNode> outputs, PSet<String> written, Observation last, boolean gap) {
    static Scope of(JsonNode params) {
        return new Scope(
                params, TreePMap.empty(Words.CODE_POINT_ORDER), HashTreePSet.empty(), Observation.NOTHING, false);
    }

    Scope branch() {
        return new Scope(params, outputs, HashTreePSet.empty(), last, false);
    }

    Scope after(Map<String, JsonNode> bound, Observation newLast, boolean newGap) {
        return new Scope(params, outputs.plusAll(bound), written.plusAll(bound.keySet()), newLast, gap || newGap);
    }

    Scope joined(Scope branch) {
        Map<String, JsonNode> bound = new HashMap<>(branch.outputs);
        bound.keySet().retainAll(branch.written);
        return after(bound, last, branch.gap);
    }
}
