package dev.heddle.app.workspace;

import dev.heddle.history.Run;
import dev.heddle.source.Problem;
import dev.heddle.visualizer.run.TimedRun;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** Where a run in the background hands its results. It belongs to the UI thread. */
interface RunReceiver {
    /** The function is given the run that this one replaces. */
    <T extends TimedRun> T begin(LiveRuns.Choice choice, Function<Optional<TimedRun>, T> model);

    void tell(String text, Optional<Problem> place);

    void wrote(Path reports);

    /** The run that was begun last has ended so. */
    void ended(Run run);
}
