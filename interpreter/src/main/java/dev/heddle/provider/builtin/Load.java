package dev.heddle.provider.builtin;

import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Cancelled;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Provider;
import dev.heddle.provider.Samples;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Surroundings;
import dev.heddle.provider.Verb;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import tools.jackson.databind.JsonNode;

/** Open-loop HTTP load. */
public final class Load implements Provider<Web> {
    private static final int MAX_IN_FLIGHT = 10_000;

    @Override
    public String type() {
        return "load";
    }

    @Override
    public String help() {
        return "Sends HTTP requests at a steady rate.";
    }

    @Override
    public List<Arg> config() {
        return List.of(Web.BASE_URL);
    }

    @Override
    public List<Verb<Web>> verbs() {
        return List.of(Signature.action(
                        "run",
                        "Starts evenly spaced requests without waiting for replies, and times each from when it was due, so a stall shows in the percentiles."
                                + " The value is the statistics of `sample`. Errors are counted, and do not fail the step.",
                        Arg.text("target", "A path or a whole URL.").required().primary(),
                        Arg.number("rate", "Requests a second, 1 or more.").required(),
                        Arg.number("duration", "Seconds.").required(),
                        Arg.text("method", "GET by default."),
                        Web.HEADERS,
                        Arg.of("body", Arg.Form.ANY, "A string is sent as it is, and anything else as JSON."),
                        Web.EXPECT_STATUS)
                .that(Signature.Trait.MEASURES)
                .does(Load::run));
    }

    @Override
    public Web configure(Args config, Surroundings surroundings) throws StepFailure {
        return new Web(config);
    }

    private static Observation run(Web web, Call call) throws StepFailure {
        Args args = call.args();
        long rate = Math.round(args.atLeast("rate", 1));
        double seconds = args.positive("duration");
        long count = Math.max(1, (long) Math.ceil(rate * seconds - 1e-9));
        if (count > Samples.MAX_CALLS) {
            throw new BadArgument("that is " + count + " requests, and the limit for one step is " + Samples.MAX_CALLS);
        }
        Web.Request request = request(web, args);
        List<JsonNode> expected = args.list("expectStatus");
        web.warmUp();
        Samples samples = new Samples(call);
        Semaphore inFlight = new Semaphore(MAX_IN_FLIGHT);
        Instant start = call.time().now();
        try (ExecutorService requests = Executors.newVirtualThreadPerTaskExecutor()) {
            for (long i = 0; i < count && !call.cancellation().isCancelled(); i++) {
                Instant due = start.plusNanos(i * 1_000_000_000 / rate);
                call.time().sleep(Duration.between(call.time().now(), due), call.cancellation());
                if (!inFlight.tryAcquire()) {
                    samples.add(due, "not sent: " + MAX_IN_FLIGHT + " requests are already waiting");
                } else if (!call.cancellation().isCancelled()) {
                    requests.execute(() -> {
                        measure(web, request, expected, call, due, samples);
                        inFlight.release();
                    });
                }
            }
        }
        return samples.finish(Values.object()
                .set("target", Values.of(request.uri().toString()))
                .set("rate", Values.of(rate))
                .set("durationSec", Values.of(seconds)));
    }

    private static void measure(
            Web web, Web.Request request, List<JsonNode> expected, Call call, Instant due, Samples samples) {
        try {
            call.blockingAtMost(Web.DEFAULT_LIMIT_SECONDS, () -> {
                Web.Reply reply = web.send(request);
                if (Web.isError(reply, expected)) {
                    throw new StepFailure("status " + reply.status());
                }
                return Observation.NOTHING;
            });
            samples.add(due, null);
        } catch (StepFailure e) {
            // One that Heddle itself cut short is no error, but it took at least this long, and a stall must show.
            samples.add(due, e instanceof Cancelled && call.cancellation().isCancelled() ? null : e.getMessage());
        }
    }

    private static Web.Request request(Web web, Args args) throws StepFailure {
        NavigableMap<String, String> headers = Web.Request.noHeaders();
        if (args.has("body") && !args.value("body").isString()) {
            headers.put("Content-Type", "application/json");
        }
        headers.putAll(args.map("headers").asTexts());
        String body = args.has("body") ? Values.text(args.value("body")) : null;
        return new Web.Request(
                args.text("method", "GET").toUpperCase(Locale.ROOT), web.uri(args.text("target")), headers, body);
    }
}
