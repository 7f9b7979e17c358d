package dev.heddle.provider;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.heddle.journal.ScenarioRecord;
import io.grpc.Server;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against grpc-java's own server and health service. */
class GrpcTest extends ProviderBench {
    private final HealthStatusManager health = new HealthStatusManager();
    private Server server;

    @BeforeEach
    void startServer() throws IOException {
        server = at(0).addService(health.getHealthService()).build().start();
        project("providers: {grpc: {config: {target: '127.0.0.1:" + server.getPort() + "'}}}");
    }

    private static NettyServerBuilder at(int port) {
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }

    @Test
    void onlyServingPasses() throws Exception {
        String longName = "在庫".repeat(100);
        health.setStatus(longName, ServingStatus.SERVING);
        health.setStatus("pay", ServingStatus.NOT_SERVING);
        health.setStatus("new", ServingStatus.UNKNOWN);
        assertThat(seen("run: grpc.health", "[.value, .output, .meta.status, .meta.rpcMs > 0]"))
                .isEqualTo("[\"SERVING\",\"SERVING\",\"SERVING\",true]");
        assertThat(seen("run: grpc.health, with: " + longName, ".value")).isEqualTo("SERVING");
        assertThat(failure("run: grpc.health, with: pay"))
                .startsWith("`pay` at ")
                .endsWith(" is NOT_SERVING");
        assertThat(failure("run: grpc.health, with: new")).endsWith(" is UNKNOWN");
        assertThat(failure("run: grpc.health, with: 注文")).endsWith("answered NOT_FOUND: unknown service 注文");
    }

    @Test
    void aServerThatCameBackIsReachedAgain() throws Exception {
        int port = server.getPort();
        project("providers: {grpc: {config: {addr: 'dns:///127.0.0.1:" + port + "'}}}");
        onLive = event -> {
            if (event instanceof dev.heddle.journal.Event.StepStarted start
                    && start.step().label().equals("restart")) {
                try {
                    stopServer();
                    server = at(port).build().start();
                } catch (IOException | InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        };
        ScenarioRecord run =
                run("verify: [{run: grpc.health}, {run: sleep, with: 0.3, desc: restart}, {run: grpc.health}]");
        assertThat(verdicts(run)).isEqualTo("PASS PASS FAIL");
        assertThat(run.rows().getLast().error()).contains("answered UNIMPLEMENTED");
    }

    @Test
    void aWebServerIsNotTakenForGrpc() throws Exception {
        HttpServer web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.start();
        try {
            project("providers: {grpc: {config: {target: '127.0.0.1:"
                    + web.getAddress().getPort() + "'}}}");
            assertThat(failure("run: grpc.health, timeout: 30")).contains("does not speak gRPC");
        } finally {
            web.stop(0);
        }
    }
}
