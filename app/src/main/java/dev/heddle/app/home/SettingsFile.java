package dev.heddle.app.home;

import dev.heddle.history.RunStore;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Place;
import dev.heddle.source.TextFile;
import dev.heddle.source.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The settings, kept on disk shortly after each change, so that they survive a kill. */
public final class SettingsFile {
    /** Apart, so that the command line does not pay for it. */
    private static final class Binding {
        static final YAMLMapper YAML = YAMLMapper.builder()
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build();
    }

    private final Path path;
    private final LateWriter writer;
    private Settings settings = Settings.DEFAULT;
    private final Queue<UnaryOperator<Settings>> unwritten = new ConcurrentLinkedQueue<>();
    private boolean ours = true;

    public SettingsFile(Path path, LateWriter writer) {
        this.path = path;
        this.writer = writer;
        if (Files.exists(path)) {
            try {
                Settings read = Binding.YAML.readValue(TextFile.read(path).text(), Settings.class);
                ours = read == null || read.version() <= Settings.VERSION;
                settings = read != null && ours ? read : settings;
            } catch (IOException | JacksonException e) {
                setAside();
            }
        }
    }

    /** The first read is slow, and another thread can do most of it beforehand. */
    public static void warmUp() {
        var _ = Binding.YAML.readValue("version: 1", Settings.class);
    }

    /** The one setting that the command line needs, read without the cost of binding them all. */
    public static int keepRuns(Path path) {
        try {
            return YamlReader.read(TextFile.read(path).text()).stream()
                    .map(document -> Place.child(document.root(), "keepRuns"))
                    .filter(Scalar.class::isInstance)
                    .map(keep -> ((Scalar) keep).text())
                    .filter(keep -> keep.matches("[0-9]{1,9}"))
                    .mapToInt(Integer::parseInt)
                    .findFirst()
                    .orElse(RunStore.USUAL_KEEP);
        } catch (IOException e) {
            return RunStore.USUAL_KEEP;
        }
    }

    /** A damaged file may be somebody's editing gone wrong, so it is kept. */
    private void setAside() {
        try {
            Files.move(path, path.resolveSibling(path.getFileName() + ".damaged"), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            ours = false;
        }
    }

    public Settings get() {
        return settings;
    }

    /** The file of a later release is left as it is; changes then last until the window closes. */
    public void change(UnaryOperator<Settings> change) {
        Settings changed = change.apply(settings);
        if (ours && !changed.equals(settings)) {
            unwritten.add(change);
            writer.write(path, () -> Binding.YAML.writeValueAsBytes(merged(changed)));
        }
        settings = changed;
    }

    /** Another window may have written the file since, so the changes are made again to what it holds now. */
    private Settings merged(Settings own) {
        Optional<Settings> stored;
        try {
            stored = Optional.ofNullable(
                    Binding.YAML.readValue(TextFile.read(path).text(), Settings.class));
        } catch (IOException | JacksonException e) {
            stored = Optional.empty();
        }
        for (UnaryOperator<Settings> change = unwritten.poll(); change != null; change = unwritten.poll()) {
            stored = stored.map(change);
        }
        return stored.orElse(own);
    }
}
