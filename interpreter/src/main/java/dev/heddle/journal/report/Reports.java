package dev.heddle.journal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.journal.RunRecord;
import dev.heddle.source.JsonOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Writes a run's report files. */
public final class Reports {
    private record Report(String exporter, String file, Consumer<PrintWriter> content) {}

    private Reports() {}

    /**
     * Writes those whose exporter is on.
     *
     * @param project the folder that locations are given from
     */
    public static void write(RunRecord run, int exitCode, Path project, Path folder, Predicate<String> exports)
            throws IOException {
        List<Report> reports = List.of(
                new Report(
                        "json",
                        "results.json",
                        out -> JsonOutput.write(out, json -> JsonReports.results(json, run, exitCode))),
                new Report("journal", "journal.jsonl", out -> JournalLines.write(run.events(), out)),
                new Report("junit", "junit.xml", out -> JUnitReport.write(run, out)),
                new Report("tsv", "results.tsv", out -> TextReports.tsv(run, out)),
                new Report("findings", "findings.md", out -> TextReports.findings(run, out)),
                new Report(
                        "sarif",
                        "findings.sarif",
                        out -> JsonOutput.write(out, json -> JsonReports.sarif(json, run, project))));
        try {
            reports.parallelStream()
                    .filter(report -> exports.test(report.exporter()))
                    .forEach(report -> {
                        try {
                            writeFile(folder.resolve(report.file()), report.content());
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    public static void writeFile(Path file, Consumer<PrintWriter> content) throws IOException {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try (PrintWriter out = new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8), 1 << 16))) {
            content.accept(out);
            if (out.checkError()) {
                throw new IOException(file.getFileName() + " could not be written in full; is the disk full?");
            }
        }
    }
}
