package dev.heddle.book;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.book.explore.Exploration;
import dev.heddle.book.explore.Explorer;
import dev.heddle.book.explore.Outcome;
import dev.heddle.book.explore.RunError;
import dev.heddle.book.result.ResultJson;
import dev.heddle.book.result.ResultText;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.source.JsonOutput;
import dev.heddle.tree.Completeness;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The right answers come from an independent model, closed forms and SPIN. */
class CasesTest {
    private static final JsonMapper JSON = new JsonMapper();

    private static List<Exploration> run(String file) {
        return Books.caseScenarios(file).stream().map(Books::explore).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"refunds.race", "car_park.expiry", "car_park.rules"})
    void jsonHasTheExpectedValuesInTheExpectedOrder(String name) {
        StringWriter out = new StringWriter();
        JsonOutput.write(new PrintWriter(out), json -> ResultJson.write(json, run("books/" + name + ".json"), false));
        assertThat(JSON.readTree(out.toString()).toString())
                .isEqualTo(JSON.readTree(Books.caseText("books/" + name + ".expected.json"))
                        .toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"refunds.race", "car_park.expiry"})
    void textIsExact(String name) {
        StringWriter out = new StringWriter();
        new ResultText(run("books/" + name + ".json").getFirst(), new PrintWriter(out)).results(20);
        assertThat(out.toString()).isEqualTo(Books.caseText("books/" + name + ".txt"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"seats-8", "groups-12"})
    void racesGiveTheirCounts(String name) {
        JsonNode expected = JSON.readTree(Books.caseText("races/expected.json")).get(name);
        Exploration found = run("races/" + name + ".json").getFirst();
        assertThat(found.completeness()).isEqualTo(Completeness.EXHAUSTIVE);
        assertThat(found.orders().toString()).isEqualTo(expected.get("orders").asString());
        assertThat(String.valueOf(found.outcomes().size()))
                .isEqualTo(expected.get("outcomes").asString());
    }

    @Test
    void aRaceTooLargeIsBoundedAndItsCountsStillAddUp() throws RunError {
        BookScenario scenario = Books.caseScenarios("races/seats-64.json").getFirst();
        Exploration found = Explorer.explore(scenario, 5000, _ -> true);
        assertThat(found.completeness()).isEqualTo(Completeness.BOUNDED);
        assertThat(found.states()).isBetween(5000, 5064);
        assertThat(found.outcomes().stream().map(Outcome::orders).reduce(BigInteger.ZERO, BigInteger::add))
                .isEqualTo(found.orders())
                .isLessThan(scenario.orders());
        assertThat(scenario.orders().toString())
                .isEqualTo(JSON.readTree(Books.caseText("races/expected.json"))
                        .at("/seats-64/orders")
                        .asString());
    }

    @Test
    void aSearchThatIsToldToStopSaysSo() throws RunError {
        Exploration found =
                Explorer.explore(Books.caseScenarios("races/seats-64.json").getFirst(), 100_000, _ -> false);
        assertThat(found.completeness()).isEqualTo(Completeness.STOPPED);
        assertThat(found.states()).isLessThan(2000);
    }

    @Test
    void wideCharactersCountTwiceWhenAnswersLineUp() {
        BookScenario scenario = Books.scenario(Books.caseText("books/refunds.book"), """
                steps:
                  - {op: do, kind: sale, args: {order: 東京, amount: 1}}
                  - {op: do, kind: sale, args: {order: "a\\nb", amount: 1}}
                """);
        StringWriter out = new StringWriter();
        new ResultText(Books.explore(scenario), new PrintWriter(out)).results(20);
        assertThat(out.toString()).startsWith("""
                b.book: 2 steps
                  1  sale.do(order: 東京, amount: 1)  done
                  2  sale.do(order: a\\nb, amount: 1)  done
                """);
    }
}
