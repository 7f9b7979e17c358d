package dev.heddle.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A file's text, with LF line ends and no byte order mark. Lines and columns count from 1, columns in code points. */
public final class Source {
    private final Path path;
    private final String text;
    private final int[] lineStarts;

    public Source(Path path, String text) {
        this.path = path;
        this.text = text;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            starts.add(at + 1);
        }
        this.lineStarts = starts.build().toArray();
    }

    public Path path() {
        return path;
    }

    public String fileName() {
        return String.valueOf(path.getFileName());
    }

    /** The file's name without its last ending. */
    public String stem() {
        return fileName().replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    public String text() {
        return text;
    }

    public String text(Span span) {
        return text.substring(span.start(), span.end());
    }

    public int lineCount() {
        return lineStarts.length;
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int columnOf(int offset) {
        return text.codePointCount(lineStarts[lineOf(offset) - 1], Math.min(offset, text.length())) + 1;
    }

    /** The line without its line end. */
    public Span line(int number) {
        return new Span(lineStarts[number - 1], number < lineStarts.length ? lineStarts[number] - 1 : text.length());
    }
}
