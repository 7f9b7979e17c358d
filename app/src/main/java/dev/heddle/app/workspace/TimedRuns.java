package dev.heddle.app.workspace;

import dev.heddle.history.Run;
import dev.heddle.visualizer.experiment.ExperimentModel;
import dev.heddle.visualizer.run.RunModel;
import dev.heddle.visualizer.run.TimedRun;
import java.util.Optional;

/** From a run that is over to the model of its views. */
public final class TimedRuns {
    private TimedRuns() {}

    /** Empty for the kinds that have no time axis. The other run is laid under it, if it is of the same kind. */
    public static Optional<TimedRun> of(Run run, Optional<Run> behind) {
        TimedRun model = switch (run) {
            case Run.OfScenario scenario -> {
                RunModel own = new RunModel(
                        scenario.record().started,
                        behind.filter(Run.OfScenario.class::isInstance).map(other -> ((Run.OfScenario) other).record()),
                        run.head().dryRun());
                scenario.happened().stream().skip(1).forEach(own::happened);
                scenario.journal().events().forEach(own::journalled);
                yield own;
            }
            case Run.OfExperiment experiment -> {
                ExperimentModel own = new ExperimentModel(
                        run.head().source(),
                        experiment.record().started,
                        behind.filter(Run.OfExperiment.class::isInstance)
                                .map(other -> ((Run.OfExperiment) other).record()));
                experiment.record().events().stream().skip(1).forEach(own::happened);
                yield own;
            }
            case Run.OfCrashTest _, Run.OfRace _, Run.OfExploration _ -> null;
        };
        if (model != null) {
            model.publish(run.head().started());
            model.overlaidProperty().set(behind.isPresent());
        }
        return Optional.ofNullable(model);
    }
}
