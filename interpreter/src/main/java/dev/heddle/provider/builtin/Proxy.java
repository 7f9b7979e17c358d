package dev.heddle.provider.builtin;

import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Provider;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Signature.Effect;
import dev.heddle.provider.Signature.Trait;
import dev.heddle.provider.Surroundings;
import dev.heddle.provider.Verb;
import dev.heddle.source.Words;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** TCP proxies inside Heddle, with Toxiproxy's verbs. */
public final class Proxy implements Provider<Proxy.Relays> {
    private static final Arg NAME =
            Arg.text("proxy", "Its name in the config.").required().primary().or("name");
    private static final Arg DIRECTION =
            Arg.text("direction", "`from_server` or `downstream` (the default), `to_server` or `upstream`, or `both`.");
    private static final Observation OK = Observation.of(Values.of("ok"));

    public record Relays(Map<String, Relay> byName) implements Instance {
        @Override
        public void start() throws StepFailure {
            for (Relay relay : byName.values()) {
                relay.heal();
            }
        }

        @Override
        public void close() {
            byName.values().forEach(Relay::cut);
        }

        Relay named(Call call) throws StepFailure {
            Relay relay = byName.get(call.args().text("proxy"));
            if (relay == null) {
                throw call.args().wrong("proxy", "one of " + Words.quoted(byName.keySet()));
            }
            return relay;
        }
    }

    private interface Recipe {
        Toxic of(Args args) throws StepFailure;
    }

    @Override
    public String type() {
        return "proxy";
    }

    @Override
    public String help() {
        return "TCP proxies inside Heddle, which listen from the scenario's start to its end. Adding a fault that a proxy already has fails the step.";
    }

    @Override
    public List<Arg> config() {
        return List.of(Arg.of(
                        "proxies",
                        Arg.Form.MAP,
                        "For each name: `listen` and `upstream`, as `host:port`. A port alone is on loopback.")
                .required());
    }

    @Override
    public List<Verb<Relays>> verbs() {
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
                        args -> new Toxic.Silence(args.number("toxicity", 1), 0),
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
                Signature.action("partition", "Closes its connections, and refuses new ones.", NAME)
                        .causing(Effect.OUTAGE)
                        .does((relays, call) -> {
                            relays.named(call).cut();
                            return OK;
                        }),
                Signature.action("clear", "Removes its faults. Connections that lost data are closed.", NAME)
                        .that(Trait.HEALS)
                        .does((relays, call) -> {
                            relays.named(call).heal();
                            return OK;
                        }),
                Signature.action("reset", "`clear` for every proxy.")
                        .that(Trait.HEALS)
                        .does((relays, _) -> {
                            relays.start();
                            return Observation.of(Values.of("reset"));
                        }));
    }

    private static Verb<Relays> toxic(String name, Effect effect, String help, Recipe recipe, Arg... own) {
        Arg[] args = Stream.of(List.of(NAME), List.of(own), List.of(DIRECTION))
                .flatMap(List::stream)
                .toArray(Arg[]::new);
        return Signature.action(name, help, args).causing(effect).does((relays, call) -> {
            List<Relay.Way> ways = switch (call.args().text("direction", "downstream")) {
                case "from_server", "downstream" -> List.of(Relay.Way.DOWNSTREAM);
                case "to_server", "upstream" -> List.of(Relay.Way.UPSTREAM);
                case "both" -> List.of(Relay.Way.UPSTREAM, Relay.Way.DOWNSTREAM);
                default -> throw call.args().wrong("direction", "from_server, to_server or both");
            };
            relays.named(call).add(name, ways, recipe.of(call.args()));
            return OK;
        });
    }

    @Override
    public Relays configure(Args config, Surroundings surroundings) throws StepFailure {
        Map<String, Relay> relays = new LinkedHashMap<>();
        Args all = config.map("proxies");
        for (String name : all.names()) {
            relays.put(
                    name,
                    new Relay(
                            Address.of(all.map(name).text("listen")),
                            Address.of(all.map(name).text("upstream"))));
        }
        return new Relays(relays);
    }
}
