package dev.heddle.scenario.run;

import dev.heddle.journal.StepRef;
import dev.heddle.provider.Observation;
import dev.heddle.value.Values;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import tools.jackson.databind.JsonNode;

/** What is learnt of a step while it runs, for its last event. */
final class Row {
    final StepRef step;

    // A composed verb's steps add to these, perhaps from several branches.
    final Set<String> faults = new ConcurrentSkipListSet<>();
    final Set<String> heals = new ConcurrentSkipListSet<>();
    volatile String task = "";

    /** The story of a known gap that showed, in this step or in its verb's body. */
    volatile String gap = "";

    JsonNode args = Values.NULL;
    JsonNode captured = Values.NULL;
    Observation seen = Observation.NOTHING;

    Row(StepRef step) {
        this.step = step;
    }
}
