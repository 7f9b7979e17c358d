package dev.heddle.book.result;

import dev.heddle.book.explore.Exploration;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.KeyUse;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Step;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.JsonOutput;
import dev.heddle.tree.Completeness;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The JSON of results. Its keys and their order are a promise to programs that read it. */
public final class ResultJson {
    /** How many outcomes are listed unless the user asks for more. */
    public static final long MAX_OUTCOMES = 100_000;

    private final JsonGenerator json;
    private final Exploration exploration;
    private final List<Account> accounts;

    private ResultJson(JsonGenerator json, Exploration exploration) {
        this.json = json;
        this.exploration = exploration;
        this.accounts = exploration.scenario().accounts();
    }

    /** A file with exactly one scenario gives that scenario's value, any other a list. */
    public static void write(JsonGenerator json, List<Exploration> file, boolean summary) {
        JsonOutput.oneOrList(json, file, exploration -> {
            ResultJson writer = new ResultJson(json, exploration);
            if (summary) {
                writer.summary();
            } else {
                writer.scenario();
            }
        });
    }

    /** What one run on a database gave, in the same shape: a race has the one outcome. */
    public static void write(JsonGenerator json, Exploration exploration, Result result) {
        ResultJson writer = new ResultJson(json, exploration);
        if (exploration.scenario().hasRace()) {
            json.writeStartObject();
            writer.array("outcomes", List.of(result), writer::result);
            json.writeEndObject();
        } else {
            writer.result(result);
        }
    }

    private void summary() {
        json.writeStartObject();
        json.writeStringProperty("orders", exploration.orders().toString());
        json.writeStringProperty("outcomes", exploration.outcomeCount().toString());
        json.writeBooleanProperty("complete", exploration.completeness() == Completeness.EXHAUSTIVE);
        json.writeEndObject();
    }

    private void scenario() {
        if (!exploration.scenario().hasRace()) {
            result(Result.of(exploration, exploration.outcomes().getFirst()));
            return;
        }
        json.writeStartObject();
        json.writeArrayPropertyStart("outcomes");
        exploration.forEachOutcome(Long.MAX_VALUE, outcome -> result(Result.of(exploration, outcome)));
        json.writeEndArray();
        if (exploration.completeness() != Completeness.EXHAUSTIVE) {
            json.writeBooleanProperty("complete", false);
        }
        json.writeEndObject();
    }

    private void result(Result result) {
        Ledger end = result.end();
        json.writeStartObject();
        array("steps", exploration.scenario().steps(), step -> step(step, result));
        array("accounts", accounts, account -> account(account, end.balance(account)));
        array("holds", end.holds(), this::hold);
        json.writeEndObject();
    }

    private void step(Step step, Result result) {
        json.writeStartObject();
        switch (step) {
            case Step.Pass _ -> json.writeStringProperty("op", "pass");
            case Step.Together together -> {
                json.writeStringProperty("op", "together");
                array("callers", together.callers(), calls -> {
                    json.writeStartArray();
                    calls.forEach(call -> step(call, result));
                    json.writeEndArray();
                });
            }
            case Call call -> {
                Answer answer = result.answers().apply(call);
                json.writeStringProperty("op", call.operation().op().word());
                json.writeStringProperty("kind", call.operation().transfer().name());
                json.writeStringProperty("result", answer.result().word());
                if (answer.isRefusal()) {
                    json.writeStringProperty("reason", answer.reason());
                }
            }
        }
        json.writeEndObject();
    }

    private void account(Account account, Balance balance) {
        json.writeStartObject();
        json.writeStringProperty("account", account.kind().name());
        array("args", account.args(), json::writeString);
        json.writeNumberProperty("posted", balance.posted());
        json.writeNumberProperty("held_in", balance.heldIn());
        json.writeNumberProperty("held_out", balance.heldOut());
        json.writeEndObject();
    }

    private void hold(KeyUse.Hold hold) {
        json.writeStartObject();
        json.writeStringProperty("kind", hold.first().transfer().name());
        array("key", hold.first().key().values(), json::writeString);
        json.writeStringProperty("state", hold.state().word());
        json.writeEndObject();
    }

    private <T> void array(String name, List<T> items, Consumer<T> item) {
        JsonOutput.array(json, name, items, item);
    }
}
