package dev.heddle.experiment.run;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.Means;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.time.Cancellation;
import dev.heddle.value.StepFailure;
import java.util.Map;
import java.util.Optional;

/** All that an experiment does outside Heddle. Calls come from several threads at once. */
public interface World {
    /** What a provider gave. Both texts are trimmed, and may be empty. */
    record Reply(boolean succeeded, String output, String error) {
        public static Reply failure(String error) {
            return new Reply(false, "", error);
        }
    }

    /** A load generator that has started. */
    interface Traffic {
        /** Why it has already given up, if it has. */
        Optional<String> failure();

        Journal.Load stop(Cancellation impatience);
    }

    /**
     * Returns soon after it is cancelled, with whatever it started killed.
     *
     * @param context a control's event and activity, and the parent span, by the names of their variables
     */
    Reply carryOut(Means means, Map<String, String> context, Cancellation cancellation);

    Traffic startLoad(Experiment.Load load) throws StepFailure;
}
