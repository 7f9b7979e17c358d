package dev.heddle.journal.report;

import dev.heddle.source.Markup;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The one writer of JUnit XML. */
public final class JUnitXml {
    public enum Mark {
        NONE,
        NOTE,
        SKIPPED,
        FAILURE,
        ERROR
    }

    public record Case(String name, Duration time, Mark mark, String message) {}

    public record Suite(String name, Duration time, List<Case> cases) {
        /** A suite of one case. */
        public static Suite ofOne(String name, String check, Duration time, Mark mark, String message) {
            return new Suite(name, time, List.of(new Case(check, time, mark, message)));
        }

        long count(Mark mark) {
            return cases.stream().filter(each -> each.mark() == mark).count();
        }
    }

    private JUnitXml() {}

    public static void write(List<Suite> suites, PrintWriter out) {
        out.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
        for (Suite suite : suites) {
            String name = Markup.xml(suite.name());
            out.print("  <testsuite name=\"" + name + "\" tests=\""
                    + suite.cases().size() + "\" failures=\"" + suite.count(Mark.FAILURE) + "\" errors=\""
                    + suite.count(Mark.ERROR) + "\" skipped=\"" + suite.count(Mark.SKIPPED) + "\" time=\""
                    + seconds(suite.time()) + "\">\n");
            for (Case each : suite.cases()) {
                out.print("    <testcase name=\"" + Markup.xml(each.name()) + "\" classname=\"" + name + "\" time=\""
                        + seconds(each.time()) + "\"");
                out.print(
                        switch (each.mark()) {
                            case NONE -> "/>\n";
                            case NOTE -> "><system-out>" + Markup.xml(each.message()) + "</system-out></testcase>\n";
                            case SKIPPED, FAILURE, ERROR ->
                                "><" + each.mark().name().toLowerCase(Locale.ROOT) + " message=\""
                                        + Markup.xml(each.message()) + "\"/></testcase>\n";
                        });
            }
            out.print("  </testsuite>\n");
        }
        out.print("</testsuites>\n");
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
