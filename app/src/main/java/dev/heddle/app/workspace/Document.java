package dev.heddle.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.app.home.Drafts;
import dev.heddle.source.Disk;
import dev.heddle.source.TextFile;
import dev.heddle.source.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** An open file: its text as typed, and how that stands to the disk. */
public final class Document {
    public enum OnDisk {
        AS_KNOWN,
        /** Changed by something else while it has edits here. */
        CHANGED,
        MISSING
    }

    private final Path path;
    private final Drafts drafts;
    private final StringProperty text;
    private final ReadOnlyObjectWrapper<TextFile> saved;
    private final ReadOnlyBooleanWrapper dirty = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<OnDisk> onDisk = new ReadOnlyObjectWrapper<>(OnDisk.AS_KNOWN);

    /** The text that the edits began from; after a restart in conflict it is no longer known, and is empty. */
    private String base;

    private Document(Path path, TextFile file, Drafts drafts) {
        this.path = path;
        this.drafts = drafts;
        this.saved = new ReadOnlyObjectWrapper<>(file);
        this.text = new SimpleStringProperty(file.text());
        this.base = file.text();
        text.subscribe((_, _) -> keepDraft());
    }

    /** Opens with the unsaved text of an earlier run, if there is any, even when the file is gone. */
    static Document open(Path path, Drafts drafts) throws IOException {
        Optional<Drafts.Draft> draft = drafts.of(path);
        boolean gone = draft.isPresent() && !Files.exists(path);
        TextFile file = gone ? new TextFile("", TextFormat.PLAIN) : TextFile.read(path);
        Document document = new Document(path, file, drafts);
        draft.ifPresent(found -> {
            if (gone || (!found.beganFrom(file.text()) && !found.text().equals(file.text()))) {
                document.base = "";
                document.onDisk.set(gone ? OnDisk.MISSING : OnDisk.CHANGED);
            }
            document.text.set(found.text());
            document.keepDraft();
        });
        return document;
    }

    void keepDraft() {
        dirty.set(!text().equals(saved.get().text()) || onDisk.get() != OnDisk.AS_KNOWN);
        if (dirty.get()) {
            drafts.keep(path, base, text());
        } else {
            drafts.drop(path);
        }
    }

    public Path path() {
        return path;
    }

    public String name() {
        return String.valueOf(path.getFileName());
    }

    public String text() {
        return text.get();
    }

    public StringProperty textProperty() {
        return text;
    }

    public ReadOnlyObjectProperty<TextFile> savedProperty() {
        return saved.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty dirtyProperty() {
        return dirty.getReadOnlyProperty();
    }

    public boolean isDirty() {
        return dirty.get();
    }

    public ReadOnlyObjectProperty<OnDisk> onDiskProperty() {
        return onDisk.getReadOnlyProperty();
    }

    TextFile current() {
        return new TextFile(text(), saved.get().format());
    }

    /** Writes over whatever is on disk, in the file's own encoding and line ends. */
    public void save() throws IOException {
        save(saved.get().format());
    }

    public void saveAsUtf8() throws IOException {
        save(new TextFormat(UTF_8, false, saved.get().format().lineEnd()));
    }

    private void save(TextFormat format) throws IOException {
        Disk.writeAtomically(path, format.encode(text()));
        accept(new TextFile(text(), format));
    }

    /** Looks at the disk again: follows it if there are no edits, and otherwise notes the conflict. */
    public void compareWithDisk() {
        Optional<TextFile> found = onDiskNow();
        if (found.isEmpty()) {
            note(OnDisk.MISSING);
        } else if (found.get().text().equals(text())
                || (text().equals(saved.get().text()) && onDisk.get() != OnDisk.CHANGED)) {
            load(found.get());
        } else if (!found.get().text().equals(saved.get().text())) {
            note(OnDisk.CHANGED);
        } else if (onDisk.get() == OnDisk.MISSING) {
            note(OnDisk.AS_KNOWN);
        }
    }

    /** Takes the disk's text. In the editor that is an edit, so undo brings the user's text back. */
    public void loadFromDisk() {
        onDiskNow().ifPresentOrElse(this::load, () -> note(OnDisk.MISSING));
    }

    /** Keeps the edits, and lets the next save replace what is on disk. */
    public void keepEdits() {
        onDiskNow().ifPresent(this::accept);
    }

    private Optional<TextFile> onDiskNow() {
        try {
            return Optional.of(TextFile.read(path));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void load(TextFile file) {
        text.set(file.text());
        accept(file);
    }

    private void accept(TextFile file) {
        saved.set(file);
        base = file.text();
        note(OnDisk.AS_KNOWN);
    }

    private void note(OnDisk state) {
        onDisk.set(state);
        keepDraft();
    }

    void discard() {
        drafts.drop(path);
    }
}
