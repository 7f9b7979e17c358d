package dev.heddle.load;

import dev.heddle.source.TextFile;
import java.io.IOException;
import java.nio.file.Path;

/** Where text comes from: the disk, or an editor that has newer text for some files. */
public interface Texts {
    Texts DISK = TextFile::read;

    /** May be called from several threads. The message of the exception is fit to show to a user. */
    TextFile read(Path path) throws IOException;
}
