package dev.heddle.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.app.home.Launcher;
import dev.heddle.scenario.run.Environment;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Problem;
import dev.heddle.source.Severity;
import dev.heddle.source.Source;
import dev.heddle.tree.Branch;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a command runs and writes. Results go to {@code out}, all else to {@code err}.
 *
 * @param interactive whether a person is watching, so that progress is worth showing
 */
public record Terminal(
        PrintWriter out, PrintWriter err, Path folder, Map<String, String> environment, boolean interactive) {
    private static final String ERASE_LINE = "\r\u001b[K";

    enum Style {
        BOLD(1),
        RED(31),
        GREEN(32),
        YELLOW(33),
        BLUE(34);

        private final int code;

        Style(int code) {
            this.code = code;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // From Java 25 it is null again when there is no terminal.
    public static Terminal ofProcess() {
        Console console = System.console();
        return new Terminal(
                new PrintWriter(
                        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8))),
                new PrintWriter(System.err, true, UTF_8),
                Path.of("").toAbsolutePath(),
                System.getenv(),
                console != null && console.isTerminal() && !"dumb".equals(System.getenv("TERM")));
    }

    boolean coloured() {
        return interactive && environment.getOrDefault("NO_COLOR", "").isEmpty();
    }

    String styled(Style style, String text) {
        return coloured() ? "\u001b[" + style.code + "m" + text + "\u001b[0m" : text;
    }

    String styled(Branch.Tone tone, String text) {
        return styled(
                switch (tone) {
                    case DONE -> Style.GREEN;
                    case REFUSED -> Style.RED;
                    case FLAGGED -> Style.YELLOW;
                    case REPEATED, PLAIN -> Style.BLUE;
                },
                text);
    }

    Environment environmentWith(@Nullable Path envFile) {
        return new Environment(environment, Launcher.path(), envFile == null ? null : resolve(envFile));
    }

    Path resolve(Path given) {
        return folder.resolve(given).normalize();
    }

    /** Relative if it is below the current folder. */
    String shown(Path path) {
        return (path.startsWith(folder) && !path.equals(folder) ? folder.relativize(path) : path).toString();
    }

    void complain(String message) {
        out.flush();
        err.println("heddle: " + message);
    }

    void report(Source source, Diagnostic diagnostic) {
        out.flush();
        new DiagnosticPrinter(this).print(err, source, diagnostic);
    }

    /** Only the errors and warnings. */
    void report(List<Problem> problems) {
        problems.stream()
                .filter(problem -> problem.diagnostic().severity() != Severity.INFO)
                .forEach(problem -> report(problem.source(), problem.diagnostic()));
    }

    /** Replaces the line of progress; empty text clears it. */
    void progress(String text) {
        if (interactive) {
            out.flush();
            err.print(ERASE_LINE + text);
            err.flush();
        }
    }
}
