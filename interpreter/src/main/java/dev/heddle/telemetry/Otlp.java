package dev.heddle.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.heddle.process.Secrets;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.exporter.otlp.trace.OtlpGrpcSpanExporter;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Spans sent to a collector as they end, so that by the end of a run it is known whether the collector answers. */
final class Otlp implements Traces {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(2);
    private static final Duration BATCH_DELAY = Duration.ofMillis(200);
    private static final int MAX_WAITING_SPANS = 65_536;
    /** The library logs stack traces. It is held here, since a logger that nobody holds loses its level. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("io.opentelemetry");

    private final String endpoint;
    private final SdkTracerProvider provider;
    private final CompletableFuture<String> failure = new CompletableFuture<>();

    Otlp(String endpoint, boolean overHttp, Map<String, String> environment) {
        LIBRARY_LOG.setLevel(Level.OFF);
        this.endpoint = endpoint;
        var builder = SdkTracerProvider.builder()
                .addResource(Resource.builder()
                        .put("service.name", environment.getOrDefault("OTEL_SERVICE_NAME", "heddle"))
                        .build());
        try {
            Map<String, String> headers = headers(environment.getOrDefault("OTEL_EXPORTER_OTLP_HEADERS", ""));
            SpanExporter exporter = overHttp
                    ? OtlpHttpSpanExporter.builder()
                            .setEndpoint(endpoint.replaceFirst("/+$", "") + "/v1/traces")
                            .setHeaders(() -> headers)
                            .setTimeout(ANSWER_LIMIT)
                            .setRetryPolicy(null)
                            .build()
                    : OtlpGrpcSpanExporter.builder()
                            .setEndpoint(endpoint)
                            .setHeaders(() -> headers)
                            .setTimeout(ANSWER_LIMIT)
                            .setRetryPolicy(null)
                            .build();
            builder.addSpanProcessor(BatchSpanProcessor.builder(new Watched(exporter))
                    .setScheduleDelay(BATCH_DELAY)
                    .setMaxQueueSize(MAX_WAITING_SPANS)
                    .build());
        } catch (IllegalArgumentException e) {
            failure.complete("it is not an http or https URL");
        }
        provider = builder.build();
    }

    private static Map<String, String> headers(String list) {
        return Arrays.stream(list.split(",", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(toMap(
                        pair -> pair[0].strip(),
                        pair -> URLDecoder.decode(pair[1].strip().replace("+", "%2B"), UTF_8),
                        (_, later) -> later));
    }

    @Override
    public Trace start(String name, Instant time) {
        Tracer tracer = provider.get("heddle");
        return new Trace(
                tracer,
                tracer.spanBuilder(name).setNoParent().setStartTimestamp(time).startSpan());
    }

    @Override
    public Optional<String> finish() {
        CompletableFuture<String> sent = new CompletableFuture<>();
        provider.shutdown().whenComplete(() -> sent.complete(""));
        CompletableFuture.anyOf(sent, failure)
                .completeOnTimeout("", 2 * ANSWER_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        String why = failure.getNow(sent.isDone() ? "" : "it is too slow");
        return why.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Secrets.of(List.of()).mask("not all spans reached the collector at " + endpoint + ": " + why));
    }

    private final class Watched implements SpanExporter {
        private final SpanExporter exporter;

        Watched(SpanExporter exporter) {
            this.exporter = exporter;
        }

        @Override
        public CompletableResultCode export(Collection<SpanData> spans) {
            CompletableResultCode result = exporter.export(spans);
            return result.whenComplete(() -> {
                if (!result.isSuccess()) {
                    Throwable cause = result.getFailureThrowable();
                    failure.complete(
                            cause == null || cause.getCause() == null ? "it refused them" : "it does not answer");
                }
            });
        }

        @Override
        public CompletableResultCode flush() {
            return exporter.flush();
        }

        @Override
        public CompletableResultCode shutdown() {
            return exporter.shutdown();
        }
    }
}
