package dev.heddle.app.workspace;

import dev.heddle.load.LoadedFile;
import dev.heddle.load.Walk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The workspace at one moment: its files, and those that Heddle reads or the user has open, loaded. */
public record Analysis(Walk.Listing listing, Map<Path, LoadedFile> files) {
    static final Analysis NONE = new Analysis(new Walk.Listing(List.of(), List.of(), true), Map.of());

    public Optional<LoadedFile> file(Path path) {
        return Optional.ofNullable(files.get(path));
    }
}
