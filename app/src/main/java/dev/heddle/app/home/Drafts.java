package dev.heddle.app.home;

import static java.util.Objects.requireNonNull;

import dev.heddle.source.Digest;
import dev.heddle.source.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Unsaved text, one file for each document, so that it survives a kill. */
public final class Drafts {
    private static final int VERSION = 1;

    /** {@code base} is the fingerprint of the saved text that the edits began from. */
    public record Draft(int version, String path, String base, String text) {
        public Draft {
            requireNonNull(path);
            requireNonNull(base);
            requireNonNull(text);
        }

        public boolean beganFrom(String saved) {
            return base.equals(Digest.sha256(saved));
        }
    }

    private final Path folder;
    private final LateWriter writer;

    public Drafts(Path folder, LateWriter writer) {
        this.folder = folder;
        this.writer = writer;
    }

    public void keep(Path path, String saved, String text) {
        writer.write(
                fileFor(path),
                () -> JsonMapper.shared()
                        .writeValueAsBytes(new Draft(VERSION, path.toString(), Digest.sha256(saved), text)));
    }

    public void drop(Path path) {
        writer.delete(fileFor(path));
    }

    /** False if some text could not be kept. */
    public boolean flush() {
        return writer.flush();
    }

    public Optional<Draft> of(Path path) {
        writer.flush();
        return read(fileFor(path));
    }

    /** The files below a folder that have unsaved text. */
    public List<Path> below(Path root) {
        writer.flush();
        return Disk.entries(folder).stream()
                .flatMap(file -> read(file).stream())
                .map(draft -> Path.of(draft.path()))
                .filter(path -> path.startsWith(root))
                .toList();
    }

    private static Optional<Draft> read(Path file) {
        try {
            return Optional.ofNullable(JsonMapper.shared().readValue(Files.readAllBytes(file), Draft.class))
                    .filter(draft -> draft.version() <= VERSION);
        } catch (IOException | JacksonException e) {
            return Optional.empty();
        }
    }

    private Path fileFor(Path path) {
        return folder.resolve(Digest.sha256(path.toString()) + ".json");
    }
}
