package dev.heddle.telemetry;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Where a run's spans go. Sending is in the background, and a collector's trouble is never the run's. */
public interface Traces {
    Traces NONE = new Traces() {
        @Override
        public Trace start(String name, Instant time) {
            return Trace.NONE;
        }

        @Override
        public Optional<String> finish() {
            return Optional.empty();
        }
    };

    /** The root span of a new trace. */
    Trace start(String name, Instant time);

    /** Sends what is left, and says what went wrong, if anything did. */
    Optional<String> finish();

    /** As the standard {@code OTEL_} variables say. */
    static Traces of(Map<String, String> environment) {
        String endpoint =
                environment.getOrDefault("OTEL_EXPORTER_OTLP_ENDPOINT", "").strip();
        return endpoint.isEmpty()
                ? NONE
                : to(endpoint, "http/protobuf".equals(environment.get("OTEL_EXPORTER_OTLP_PROTOCOL")), environment);
    }

    /** An endpoint with no scheme is spoken to without TLS. */
    static Traces to(String endpoint, boolean overHttp, Map<String, String> environment) {
        return new Otlp(endpoint.contains("://") ? endpoint : "http://" + endpoint, overHttp, environment);
    }
}
