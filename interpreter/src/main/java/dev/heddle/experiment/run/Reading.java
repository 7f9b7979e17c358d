package dev.heddle.experiment.run;

import dev.heddle.experiment.journal.Journal;
import java.util.List;

/** A sample, with what its journal entry does not say. */
record Reading(Journal.Sample sample, boolean hadOutput) {
    static List<Journal.Sample> of(String probe, List<Reading> readings) {
        return readings.stream()
                .map(Reading::sample)
                .filter(sample -> sample.probe().equals(probe))
                .toList();
    }
}
