package dev.heddle.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Opens the IDE, and returns when it closes. */
public interface WindowOpener {
    /** Gives what this machine lacks, if the window could not open. */
    Optional<String> open(List<Path> paths, Consumer<Throwable> onInternalError);
}
