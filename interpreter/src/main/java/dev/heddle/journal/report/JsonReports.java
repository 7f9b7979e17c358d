package dev.heddle.journal.report;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunRecord;
import dev.heddle.journal.ScenarioRecord;
import dev.heddle.source.Source;
import dev.heddle.value.Values;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** {@code results.json} and {@code findings.sarif}. */
public final class JsonReports {
    private JsonReports() {}

    public static void results(JsonGenerator json, RunRecord run, int exitCode) {
        Fields fields = new Fields(json);
        fields.object(() -> fields.text("verdict", run.verdict().name())
                .number("exitCode", exitCode)
                .objects("scenarios", run.scenarios(), scenario -> scenario(fields, scenario)));
    }

    private static void scenario(Fields fields, ScenarioRecord scenario) {
        Event.ScenarioFinished end = scenario.finished().orElseThrow();
        fields.text("name", scenario.name())
                .optional("description", scenario.started.description())
                .optional("suite", scenario.started.suite())
                .text("verdict", end.verdict().name())
                .optional("reason", end.reason())
                .objects("steps", scenario.rows(), row -> row(fields, row));
        if (!scenario.findings().isEmpty()) {
            fields.objects(
                    "findings",
                    scenario.findings(),
                    finding -> fields.text("id", finding.id())
                            .text("scenario", finding.scenario())
                            .text("narrative", finding.narrative())
                            .text("check", finding.step().label())
                            .text("detail", finding.detail())
                            .value("nowPasses", Values.of(finding.nowPasses())));
        }
        fields.optional("injected", scenario.injected())
                .optional("held", end.held())
                .time("start", scenario.started.time())
                .time("end", end.time());
    }

    private static void row(Fields fields, Event.StepEnded row) {
        fields.text("section", row.step().section())
                .optional("phase", row.step().phase())
                .text("run", row.step().verb())
                .optional("desc", row.step().desc())
                .text("verdict", row.verdict().name())
                .optional("finding", row.finding())
                .optional("error", row.error())
                .optional("timedOut", row.timedOut())
                .optional("skipReason", row.skipReason())
                .optional("captured", row.seen().captured())
                .time("start", row.start())
                .time("end", row.time());
    }

    /** Locations are relative to the folder. */
    static void sarif(JsonGenerator json, RunRecord run, Path folder) {
        record Open(Source source, Event.FindingRecorded finding) {}
        List<Open> open = run.scenarios().stream()
                .flatMap(scenario -> scenario.findings().stream()
                        .filter(finding -> !finding.nowPasses())
                        .map(finding -> new Open(scenario.started.source(), finding)))
                .toList();
        Map<String, String> rules = new LinkedHashMap<>();
        open.forEach(
                each -> rules.putIfAbsent(each.finding().id(), each.finding().narrative()));
        Fields fields = new Fields(json);
        Runnable driver = () -> fields.text("name", "heddle")
                .objects(
                        "rules",
                        rules.entrySet(),
                        rule -> fields.text("id", rule.getKey())
                                .object("shortDescription", () -> fields.text("text", rule.getValue())));
        fields.object(() -> fields.text("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .text("version", "2.1.0")
                .objects(
                        "runs",
                        List.of(run),
                        _ -> fields.object("tool", () -> fields.object("driver", driver))
                                .objects(
                                        "results",
                                        open,
                                        each -> result(fields, each.finding(), each.source(), folder))));
    }

    private static void result(Fields fields, Event.FindingRecorded finding, Source source, Path folder) {
        int start = finding.step().span().start();
        fields.text("ruleId", finding.id())
                .text("level", "warning")
                .object("message", () -> fields.text("text", finding.narrative()))
                .objects(
                        "locations",
                        List.of(source),
                        _ -> fields.object(
                                "physicalLocation",
                                () -> fields.object(
                                                "artifactLocation",
                                                () -> fields.text(
                                                        "uri",
                                                        folder.toUri()
                                                                .relativize(source.path()
                                                                        .toUri())
                                                                .toASCIIString()))
                                        .object(
                                                "region",
                                                () -> fields.number("startLine", source.lineOf(start))
                                                        .number("startColumn", source.columnOf(start)))))
                .object("partialFingerprints", () -> fields.text("shinariFindingId/v1", finding.id()));
    }
}
