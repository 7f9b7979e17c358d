package dev.heddle.source;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Records as JSON and back: names in snake case, constants in lower case, and nulls left out. */
public final class Records {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .disable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private Records() {}

    public static ObjectNode tree(Record value) {
        return MAPPER.valueToTree(value);
    }

    public static void write(JsonGenerator json, Record value) {
        MAPPER.writeValue(json, value);
    }

    /** Keys that the record lacks are ignored. A text or a list that must be there and is not is empty; anything else throws. */
    public static <T> T read(JsonNode tree, Class<T> type) throws JacksonException {
        return MAPPER.treeToValue(completed(tree.deepCopy(), type), type);
    }

    private static JsonNode completed(JsonNode tree, java.lang.reflect.Type type) {
        if (tree.isNull()) {
            throw new IllegalArgumentException("a list holds a null");
        }
        if (type instanceof ParameterizedType list) {
            tree.forEach(item -> completed(item, list.getActualTypeArguments()[0]));
        } else if (type instanceof Class<?> known && known.isRecord() && tree instanceof ObjectNode object) {
            for (RecordComponent part : known.getRecordComponents()) {
                String key = part.getName().replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
                if (object.hasNonNull(key)) {
                    completed(object.get(key), part.getGenericType());
                } else if (!part.getType().isPrimitive()
                        && !part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    if (part.getType() != String.class && part.getType() != List.class) {
                        throw new IllegalArgumentException("`" + key + "` is missing");
                    }
                    object.set(key, part.getType() == String.class ? object.stringNode("") : object.arrayNode());
                }
            }
        }
        return tree;
    }
}
