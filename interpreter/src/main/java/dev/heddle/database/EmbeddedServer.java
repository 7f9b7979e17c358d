package dev.heddle.database;

import dev.heddle.source.Disk;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** The PostgreSQL that ships with Heddle, on a free loopback port and an empty data folder that goes when it closes. */
public final class EmbeddedServer implements AutoCloseable {
    /** One for each caller of the largest race, and some to spare. */
    private static final int MAX_CONNECTIONS = 300;

    private final EmbeddedPostgres postgres;

    public EmbeddedServer() throws DatabaseError {
        Path data = null;
        try {
            data = Files.createTempDirectory("heddle-postgres");
            postgres = EmbeddedPostgres.builder()
                    .setDataDirectory(data)
                    .setOverrideWorkingDirectory(programFolder().toFile())
                    .setLocaleConfig("locale", "C")
                    .setServerConfig("max_connections", Integer.toString(MAX_CONNECTIONS))
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
        } catch (IOException | RuntimeException e) {
            // The library removes it only for a server that has started.
            Optional.ofNullable(data).ifPresent(Disk::deleteTree);
            throw new DatabaseError("the embedded PostgreSQL did not start: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                    + ". Give the URL of a server instead");
        }
    }

    /** The library's own choice is one folder in /tmp for all users, where anyone could put a program. */
    private static Path programFolder() throws IOException {
        String cache = Objects.toString(System.getenv("XDG_CACHE_HOME"), "");
        Path root = cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache);
        return Files.createDirectories(root.resolve("heddle/postgres"));
    }

    public int port() {
        return postgres.getPort();
    }

    DatabaseUrl url() {
        return DatabaseUrl.read("postgres://postgres@127.0.0.1:" + port() + "/postgres")
                .orElseThrow();
    }

    @Override
    public void close() {
        try {
            postgres.close();
        } catch (IOException e) {
            // The server has stopped, and only its temporary folder may be left.
        }
    }
}
