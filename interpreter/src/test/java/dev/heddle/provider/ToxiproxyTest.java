package dev.heddle.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.heddle.value.Values;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a stand-in for Toxiproxy's admin API, which writes down its calls. */
class ToxiproxyTest extends ProviderBench {
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Set<String> toxics = Collections.synchronizedSet(new LinkedHashSet<>());
    private HttpServer admin;

    @BeforeEach
    void standIn() throws IOException {
        admin = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::answer);
        admin.start();
        project("providers: {toxiproxy: {config: {adminUrl: 'http://127.0.0.1:"
                + admin.getAddress().getPort() + "'}}}");
    }

    @AfterEach
    void stop() {
        admin.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String call =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        calls.add((call + " " + body.replace("\"", "")).strip());
        switch (call) {
            case "GET /proxies/db", "POST /proxies/db" ->
                reply(exchange, 200, "{'name': 'db', 'listen': 'l', 'upstream': 'u', 'enabled': true}");
            case "GET /proxies/db/toxics" ->
                reply(
                        exchange,
                        200,
                        toxics.stream()
                                .map(name -> "{'name': '" + name + "'}")
                                .toList()
                                .toString());
            case "POST /proxies/db/toxics" -> {
                boolean added = toxics.add(Values.parse(body).get("name").asString());
                reply(exchange, added ? 200 : 409, added ? body : "{'error': 'toxic already exists', 'status': 409}");
            }
            case "DELETE /proxies/db/toxics/stuck" -> reply(exchange, 500, "cannot remove");
            default -> {
                boolean known = call.equals("POST /reset") || call.startsWith("DELETE /proxies/db/");
                reply(exchange, known ? 204 : 404, known ? "" : "{'error': 'proxy not found', 'status': 404}");
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            byte[] body = json.replace('\'', '"').getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', textBlock = """
            add_latency, with: {proxy: db, latencyMs: 200}                    ¦ {attributes:{latency:200},name:latency_shinari_downstream,stream:downstream,toxicity:1,type:latency}
            add_latency, with: {name: db, latencyMs: "9.6", jitterMs: 5}      ¦ {attributes:{jitter:5,latency:10},name:latency_shinari_downstream,stream:downstream,toxicity:1,type:latency}
            bandwidth, with: {proxy: db, rateKbps: 64, direction: to_server}  ¦ {attributes:{rate:64},name:bandwidth_shinari_upstream,stream:upstream,toxicity:1,type:bandwidth}
            packet_loss, with: {proxy: db, toxicity: 0.25}                    ¦ {attributes:{timeout:0},name:packet_loss_shinari_downstream,stream:downstream,toxicity:0.25,type:timeout}
            packet_loss, with: {proxy: db, toxicity: 0}                       ¦ {attributes:{timeout:0},name:packet_loss_shinari_downstream,stream:downstream,toxicity:0,type:timeout}
            blackhole, with: db                                               ¦ {attributes:{timeout:0},name:blackhole_shinari_downstream,stream:downstream,toxicity:1,type:timeout}
            timeout, with: {proxy: db, timeoutMs: 0.2, direction: upstream}   ¦ {attributes:{timeout:1},name:timeout_shinari_upstream,stream:upstream,toxicity:1,type:timeout}
            """)
    void aFaultIsOneToxic(String step, String toxic) throws Exception {
        assertThat(seen("run: toxiproxy." + step, ".value")).isEqualTo("ok");
        assertThat(calls).containsExactly("GET /proxies/db", "POST /proxies/db/toxics " + toxic);
    }

    @Test
    void bothIsUpstreamFirstAndAFaultTwiceIsAConflict() throws Exception {
        passes("- {run: toxiproxy.blackhole, with: {proxy: db, direction: both}}");
        assertThat(toxics).containsExactly("blackhole_shinari_upstream", "blackhole_shinari_downstream");
        assertThat(failure("run: toxiproxy.blackhole, with: db")).endsWith("answered 409 toxic already exists");
    }

    @Test
    void partitionAndResetSendTheirCalls() throws Exception {
        assertThat(seen("run: toxiproxy.partition, with: db", ".value")).isEqualTo("ok");
        assertThat(seen("run: toxiproxy.reset", ".value")).isEqualTo("reset");
        assertThat(calls)
                .containsExactly(
                        "GET /proxies/db",
                        "POST /proxies/db {enabled:false,listen:l,name:db,upstream:u}",
                        "POST /reset");
    }

    @Test
    void clearRemovesWhatItCanAndEnablesTheProxyEvenIfARemovalFailed() throws Exception {
        toxics.addAll(List.of("stuck", "some one/else"));
        assertThat(failure("run: toxiproxy.clear, with: db")).endsWith("/stuck answered 500 cannot remove");
        assertThat(calls)
                .containsExactly(
                        "GET /proxies/db",
                        "GET /proxies/db/toxics",
                        "DELETE /proxies/db/toxics/stuck",
                        "DELETE /proxies/db/toxics/some%20one%2Felse",
                        "POST /proxies/db {enabled:true,listen:l,name:db,upstream:u}");
        toxics.remove("stuck");
        assertThat(seen("run: toxiproxy.clear, with: db", ".value")).isEqualTo("ok");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', textBlock = """
            partition, with: a?b                           ¦ /proxies/a%3Fb answered 404 proxy not found
            blackhole, with: {proxy: db, direction: left}  ¦ must be from_server, to_server or both
            packet_loss, with: {proxy: db, toxicity: 30}   ¦ must be from 0 to 1
            """)
    void aFailureNamesItsCauseAndChangesNothing(String step, String words) throws Exception {
        assertThat(failure("run: toxiproxy." + step)).contains(words);
        assertThat(calls).noneMatch(call -> call.startsWith("POST"));
    }
}
