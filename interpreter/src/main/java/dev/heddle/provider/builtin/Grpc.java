package dev.heddle.provider.builtin;

import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Observed;
import dev.heddle.provider.Provider;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Surroundings;
import dev.heddle.provider.Verb;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** gRPC's standard health check. */
public final class Grpc implements Provider<Grpc.Server> {
    public static final class Server implements Instance {
        private final Address target;
        private @Nullable HealthClient client;

        private Server(Address target) {
            this.target = target;
        }

        private synchronized HealthClient client() {
            if (client == null) {
                client = new HealthClient(target);
            }
            return client;
        }

        Observation health(Call call) throws StepFailure {
            String service = call.args().text("service", "");
            return call.blocking(() -> {
                HealthClient ready = client();
                Instant start = call.time().now();
                String status = ready.check(service, call.cancellation());
                Observation seen = Observation.of(Values.of(status), status)
                        .withMeta("status", Values.of(status))
                        .withMeta(
                                "rpcMs",
                                Values.of(Timekeeper.millisBetween(
                                        start, call.time().now())));
                if (!status.equals("SERVING")) {
                    throw new Observed(
                            (service.isEmpty() ? "" : "`" + service + "` at ") + target + " is " + status, seen);
                }
                return seen;
            });
        }

        @Override
        public void warmUp() {
            client();
        }

        @Override
        public synchronized void close() {
            if (client != null) {
                client.close();
            }
        }
    }

    @Override
    public String type() {
        return "grpc";
    }

    @Override
    public String help() {
        return "Asks a gRPC server how it is, without TLS and with no default limit.";
    }

    @Override
    public List<Arg> config() {
        return List.of(Arg.text("target", "`host:port`.").required().or("addr"));
    }

    @Override
    public List<Verb<Server>> verbs() {
        return List.of(Signature.probe(
                        "health",
                        "Calls `grpc.health.v1.Health/Check`, and fails unless the status is `SERVING`. The value is the status; meta has `status` and `rpcMs`.",
                        Arg.text("service", "By default the whole server.").primary())
                .does(Server::health));
    }

    @Override
    public Server configure(Args config, Surroundings surroundings) throws StepFailure {
        return new Server(Address.ofHost(config.text("target").replaceFirst("^(dns|passthrough):///", "")));
    }
}
