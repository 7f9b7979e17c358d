/** Traces, sent by OTLP. */
@NullMarked
package dev.heddle.telemetry;

import org.jspecify.annotations.NullMarked;
