package dev.heddle.scenario;

import dev.heddle.source.Element;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry under {@code providers}. The scalars are null where it does not give them. */
public record ProviderEntry(
        Source source,
        Scalar name,
        @Nullable Scalar type,
        @Nullable Scalar use,
        Map<String, Element> config) {
    /** This entry over the project's, field by field and config key by config key. */
    public ProviderEntry over(ProviderEntry base) {
        Map<String, Element> merged = new LinkedHashMap<>(base.config);
        merged.putAll(config);
        return new ProviderEntry(source, name, type != null ? type : base.type, use != null ? use : base.use, merged);
    }
}
