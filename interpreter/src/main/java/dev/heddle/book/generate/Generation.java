package dev.heddle.book.generate;

import java.util.List;
import tools.jackson.core.JsonGenerator;

/**
 * A book's generated scenarios, by family, transfer, move and side.
 *
 * @param complete false if a search was cancelled or met its limit, so that some may be missing
 */
public record Generation(List<Generated> scenarios, boolean complete) {
    /** As one scenario file. */
    public void write(JsonGenerator json) {
        json.writeStartArray();
        scenarios.forEach(
                each -> each.script().write(json, each.name(), each.scenario().book()));
        json.writeEndArray();
    }
}
