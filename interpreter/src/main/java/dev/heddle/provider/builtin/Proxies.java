package dev.heddle.provider.builtin;

import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Signature.Effect;
import dev.heddle.provider.Signature.Trait;
import dev.heddle.provider.Verb;
import dev.heddle.schema.Shape;
import dev.heddle.source.Element;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The verbs that {@code proxy} and {@code toxiproxy} share, and what each must do for them. */
interface Proxies extends Instance {
    void add(String proxy, String verb, List<Relay.Way> ways, Toxic toxic, Call call) throws StepFailure;

    void partition(String proxy, Call call) throws StepFailure;

    void clear(String proxy, Call call) throws StepFailure;

    void reset(Call call) throws StepFailure;

    /** The proxies that are known without asking anyone. */
    default Collection<String> names() {
        return List.of();
    }

    @Override
    default Optional<Shape> shapeOf(String verb, String argument, Element.Mapping with) {
        return switch (argument) {
            case "proxy" -> Optional.of(new Shape.Text(Shape.words(names())));
            case "direction" -> Optional.of(Shape.choice("from_server", "to_server", "both", "downstream", "upstream"));
            default -> Optional.empty();
        };
    }

    interface Recipe {
        Toxic of(Args args) throws StepFailure;
    }

    static <I extends Proxies> List<Verb<I>> verbs() {
        return List.of(
                toxic(
                        "add_latency",
                        Effect.DEGRADATION,
                        "Delays data.",
                        args -> new Toxic.Latency(
                                args.atLeast("latencyMs", 0), args.has("jitterMs") ? args.atLeast("jitterMs", 0) : 0),
                        Arg.number("latencyMs", "The delay.").required(),
                        Arg.number("jitterMs", "How far it varies either way.")),
                toxic(
                        "bandwidth",
                        Effect.DEGRADATION,
                        "Limits each connection's rate.",
                        args -> new Toxic.Bandwidth(args.positive("rateKbps")),
                        Arg.number("rateKbps", "Kilobytes a second, as Toxiproxy reads it.")
                                .required()),
                toxic(
                        "packet_loss",
                        Effect.OUTAGE,
                        "Drops all data on a share of the connections.",
                        args -> new Toxic.Silence(share(args), 0),
                        Arg.number("toxicity", "The share, from 0 to 1; 1 by default.")),
                toxic(
                        "blackhole",
                        Effect.OUTAGE,
                        "Drops all data, and keeps connections open.",
                        _ -> new Toxic.Silence(1, 0)),
                toxic(
                        "timeout",
                        Effect.OUTAGE,
                        "Drops all data, and closes each connection after a time.",
                        args -> new Toxic.Silence(1, args.atLeast("timeoutMs", 0)),
                        Arg.number("timeoutMs", "The time.").required()),
                Signature.action("partition", "Closes its connections, and refuses new ones.", name())
                        .causing(Effect.OUTAGE)
                        .does((proxies, call) -> {
                            proxies.partition(call.args().text("proxy"), call);
                            return Observation.of(Values.of("ok"));
                        }),
                Signature.action("clear", "Removes its faults. Connections that lost data are closed.", name())
                        .that(Trait.HEALS)
                        .does((proxies, call) -> {
                            proxies.clear(call.args().text("proxy"), call);
                            return Observation.of(Values.of("ok"));
                        }),
                Signature.action("reset", "`clear` for every proxy.")
                        .that(Trait.HEALS)
                        .does((proxies, call) -> {
                            proxies.reset(call);
                            return Observation.of(Values.of("reset"));
                        }));
    }

    private static Arg name() {
        return Arg.text("proxy", "The proxy's name.").required().primary().or("name");
    }

    private static double share(Args args) throws StepFailure {
        double share = args.number("toxicity", 1);
        if (share < 0 || share > 1) {
            throw args.wrong("toxicity", "from 0 to 1");
        }
        return share;
    }

    private static <I extends Proxies> Verb<I> toxic(
            String name, Effect effect, String help, Recipe recipe, Arg... own) {
        Arg direction = Arg.text(
                "direction", "`from_server` or `downstream` (the default), `to_server` or `upstream`, or `both`.");
        Arg[] args = Stream.of(List.of(name()), List.of(own), List.of(direction))
                .flatMap(List::stream)
                .toArray(Arg[]::new);
        return Signature.action(name, help, args).causing(effect).does((proxies, call) -> {
            List<Relay.Way> ways = switch (call.args().text("direction", "downstream")) {
                case "from_server", "downstream" -> List.of(Relay.Way.DOWNSTREAM);
                case "to_server", "upstream" -> List.of(Relay.Way.UPSTREAM);
                case "both" -> List.of(Relay.Way.UPSTREAM, Relay.Way.DOWNSTREAM);
                default -> throw call.args().wrong("direction", "from_server, to_server or both");
            };
            proxies.add(call.args().text("proxy"), name, ways, recipe.of(call.args()), call);
            return Observation.of(Values.of("ok"));
        });
    }
}
