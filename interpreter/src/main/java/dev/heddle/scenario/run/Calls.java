package dev.heddle.scenario.run;

import dev.heddle.journal.Event;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Cancelled;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Observed;
import dev.heddle.provider.Samples;
import dev.heddle.provider.Signature;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.BadArgument;
import dev.heddle.value.Operator;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls a verb whose arguments have their values: a builtin, a provider's or a composed one. */
final class Calls {
    private static final double MIN_INTERVAL_SECONDS = 0.01;

    /** A step inside another's arguments. */
    private record Nested(Callee callee, Args args, String read) {}

    private final Stage stage;
    private final Steps steps;

    Calls(Stage stage, Steps steps) {
        this.stage = stage;
        this.steps = steps;
    }

    Callee resolve(String run) throws BadArgument {
        return stage.wiring.resolve(run).orElseThrow(() -> new BadArgument(stage.wiring.unknown(run)));
    }

    static Args bind(Callee callee, JsonNode with) throws BadArgument {
        try {
            return callee.signature().bind(with);
        } catch (StepFailure e) {
            throw new BadArgument(e.getMessage());
        }
    }

    /** What a composed verb's body sees as {@code .params}. */
    static JsonNode params(Callee.OfComposed callee, Args args) {
        ObjectNode params = Values.object();
        callee.signature().argNames().forEach(name -> params.set(name, args.value(name)));
        return params;
    }

    /** Adds {@code durationMs} to what the verb saw. */
    Observation call(Callee callee, Args args, Frame frame, Row row, Cancellation cancellation) throws StepFailure {
        Instant start = stage.time.now();
        Call call = new Call(
                args,
                cancellation,
                stage.time,
                (at, latencyMs, error) -> frame.sink.emit(new Event.SampleTaken(
                        stage.time.now(), row.step, at, latencyMs, error == null ? "" : stage.message(error))),
                frame.branch);
        Observation seen = switch (callee) {
            case Callee.OfBuiltin(Builtin builtin) -> builtin(builtin, call, frame, row);
            case Callee.OfProvider provided -> provided(provided, call, row);
            case Callee.OfComposed composed -> composed(composed, call, frame, row);
        };
        return seen.withMeta(
                "durationMs",
                Values.of(Duration.between(start, stage.time.now()).toMillis()));
    }

    private Observation provided(Callee.OfProvider callee, Call call, Row row) throws StepFailure {
        Observation seen = stage.instances.call(callee, call);
        Signature signature = callee.signature();
        if (signature.effect() != Signature.Effect.NONE || signature.trait() == Signature.Trait.HEALS) {
            JsonNode primary = signature
                    .primary()
                    .map(arg -> call.args().value(arg.name()))
                    .orElse(Values.NULL);
            for (JsonNode subject : primary.isArray() && !primary.isEmpty() ? primary : List.of(primary)) {
                (signature.trait() == Signature.Trait.NONE ? row.faults : row.heals)
                        .add(stage.secrets.mask(callee.instance() + "/" + Values.text(subject)));
            }
        }
        return seen;
    }

    private Observation composed(Callee.OfComposed callee, Call call, Frame frame, Row row) throws StepFailure {
        Frame body = frame.body(row, params(callee, call.args()));
        try {
            for (ScenarioStep step : callee.verb().body()) {
                Ending ending = call.cancellation().isCancelled()
                        ? Ending.fail("")
                        : steps.run(step, row.step, body, call.cancellation());
                if (ending.failed() && call.cancellation().isCancelled()) {
                    throw new Cancelled(call.cancellation());
                }
                if (ending.failed()) {
                    String words = ending.of(step, "").words();
                    throw ending.timedOut()
                            ? new Cancelled(new Cancellation.Why(words, true), Observation.NOTHING)
                            : new StepFailure(words);
                }
            }
            return body.last;
        } finally {
            frame.tasksStarted.addAll(body.tasksStarted);
        }
    }

    private Observation builtin(Builtin builtin, Call call, Frame frame, Row row) throws StepFailure {
        Args args = call.args();
        return switch (builtin) {
            case ASSERT -> {
                Operator operator = operator(args);
                if (!operator.holds(args.value("of"), args.value(operator.key))) {
                    throw new StepFailure(operator.miss(args.value("of"), args.value(operator.key)));
                }
                yield Observation.of(Values.of(true));
            }
            case SLEEP -> {
                stage.time.sleep(Timekeeper.seconds(args.number("seconds")), call.cancellation());
                if (call.cancellation().isCancelled()) {
                    throw new Cancelled(call.cancellation());
                }
                yield Observation.NOTHING;
            }
            case WAIT_UNTIL -> waitUntil(call, frame, row);
            case SAMPLE -> sample(call, frame, row);
            case BACKGROUND -> background(args, frame, row);
            case STOP_BACKGROUND -> stage.tasks.stop(args.text("name"), frame.sink);
            case PARALLEL, REPEAT -> throw new BadArgument("a nested step cannot be a block");
        };
    }

    private static Operator operator(Args args) throws BadArgument {
        List<Operator> given = Operator.among(args.all()::has);
        if (given.size() != 1) {
            throw new BadArgument("exactly one operator is needed, and there are " + given.size());
        }
        return given.getFirst();
    }

    private Nested nested(Args step) throws StepFailure {
        Callee callee = resolve(step.text("run"));
        return new Nested(callee, bind(callee, step.value("with")), step.text("read", ""));
    }

    private Observation run(Nested nested, Frame frame, Row row, Cancellation cancellation) throws StepFailure {
        Observation seen = call(nested.callee(), nested.args(), frame, row, cancellation);
        return seen.withValue(stage.read(nested.read(), seen, cancellation));
    }

    private static Duration interval(Args args, double otherwise) throws StepFailure {
        return Timekeeper.seconds(Math.max(MIN_INTERVAL_SECONDS, args.number("interval", otherwise)));
    }

    private Observation waitUntil(Call call, Frame frame, Row row) throws StepFailure {
        Args args = call.args();
        Operator operator = operator(args);
        JsonNode operand = args.value(operator.key);
        Nested probe = nested(args.map("probe"));
        Duration interval = interval(args, 1);
        String read = args.text("read", "");
        boolean onStatus = read.isBlank() && asksForStatus(probe, operand);
        JsonNode lastValue = null;
        String lastError = null;
        try (Cancellation waiting = call.cancellation().within(args.atLeast("timeout", 0), "the wait", stage.time)) {
            do {
                try {
                    Observation seen = onStatus ? status(probe, frame, row, waiting) : run(probe, frame, row, waiting);
                    lastValue = stage.read(read, seen, waiting);
                    if (operator.holds(lastValue, operand)) {
                        frame.sink.emit(new Event.GateObserved(
                                stage.time.now(), row.step, stage.secrets.mask(lastValue), operator.key));
                        return seen.withValue(lastValue);
                    }
                } catch (StepFailure e) {
                    lastError = waiting.isCancelled() && e instanceof Cancelled ? lastError : e.getMessage();
                }
                if (stage.simulated) {
                    waiting.cancel(new Cancellation.Why("nothing is left that could end the wait", true));
                }
                stage.time.sleep(interval, waiting);
            } while (!waiting.isCancelled());
            String words = waiting.why().words()
                    + (lastValue == null ? "; no value was seen" : "; " + operator.miss(lastValue, operand))
                    + (lastError == null ? "" : "; the last error was: " + lastError);
            throw new Cancelled(new Cancellation.Why(words, waiting.why().timedOut()), Observation.of(Values.of("")));
        }
    }

    private static boolean asksForStatus(Nested probe, JsonNode operand) {
        List<JsonNode> codes = operand.isArray() ? operand.valueStream().toList() : List.of(operand);
        return probe.callee() instanceof Callee.OfProvider provided
                && provided.type().equals("http")
                && probe.read().isBlank()
                && !codes.isEmpty()
                && codes.stream().allMatch(code -> Values.text(code).matches("[1-5][0-9][0-9]"));
    }

    /** An error page counts as an answer here, or one could not wait for a 503. */
    private Observation status(Nested probe, Frame frame, Row row, Cancellation cancellation) throws StepFailure {
        Observation seen;
        try {
            seen = run(probe, frame, row, cancellation);
        } catch (Observed e) {
            if (!e.seen().meta().has("status")) {
                throw e;
            }
            return e.seen().withValue(e.seen().meta().get("status"));
        }
        return Values.num(seen.value()) != null
                ? seen
                : seen.withValue(seen.meta().get("status"));
    }

    private Observation sample(Call call, Frame frame, Row row) throws StepFailure {
        Args args = call.args();
        long count = (long) args.number("count", 0);
        double seconds = args.number("duration", 0);
        if (count <= 0 && seconds <= 0) {
            throw new BadArgument("`sample` needs a positive `count` or `duration`");
        }
        if (count > Samples.MAX_CALLS) {
            throw args.wrong("count", "at most the limit of " + Samples.MAX_CALLS);
        }
        Nested probe = nested(args.map("probe"));
        Duration interval = interval(args, MIN_INTERVAL_SECONDS);
        stage.instances.warmUp(probe.callee());
        Samples samples = new Samples(call);
        Instant end = seconds > 0 ? stage.time.now().plus(Timekeeper.seconds(seconds)) : Instant.MAX;
        for (long taken = 1; !call.cancellation().isCancelled(); taken++) {
            Instant start = stage.time.now();
            try {
                run(probe, frame, row, call.cancellation());
                samples.add(start, null);
            } catch (StepFailure e) {
                if (!call.cancellation().isCancelled()) {
                    samples.add(start, e.getMessage());
                }
            }
            if (taken == (count > 0 ? count : Samples.MAX_CALLS)
                    || !stage.time.now().plus(interval).isBefore(end)) {
                break;
            }
            stage.time.sleep(interval, call.cancellation());
        }
        return samples.finish(Values.object());
    }

    private Observation background(Args args, Frame frame, Row row) throws StepFailure {
        if (frame.inTask) {
            throw new BadArgument("a task cannot start another");
        }
        String name = args.text("name");
        Frame task = frame.task();
        // A row of its own, since the starter's is finished long before the task is.
        Row own = new Row(row.step);
        stage.tasks.start(
                name,
                task.sink,
                cancellation -> run(nested(args.map("step")), task, own, cancellation),
                error -> task.sink.emit(new Event.TaskEnded(stage.time.now(), row.step, stage.message(error))));
        frame.tasksStarted.add(name);
        row.task = name;
        return Observation.NOTHING;
    }
}
