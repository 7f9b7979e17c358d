package dev.heddle.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** jq's broken-down times, which are always in UTC here. */
final class JqDates {
    private static final Pattern DIRECTIVE = Pattern.compile("%(.)|[^%]+", Pattern.DOTALL);
    private static final Map<String, String> PATTERNS = Map.ofEntries(
            Map.entry("Y", "uuuu"),
            Map.entry("y", "uu"),
            Map.entry("m", "MM"),
            Map.entry("d", "dd"),
            Map.entry("e", "ppd"),
            Map.entry("j", "DDD"),
            Map.entry("H", "HH"),
            Map.entry("I", "hh"),
            Map.entry("M", "mm"),
            Map.entry("S", "ss"),
            Map.entry("p", "a"),
            Map.entry("a", "EEE"),
            Map.entry("A", "EEEE"),
            Map.entry("b", "MMM"),
            Map.entry("B", "MMMM"),
            Map.entry("F", "uuuu-MM-dd"),
            Map.entry("T", "HH:mm:ss"),
            Map.entry("z", "xx"),
            Map.entry("Z", "zzz"),
            Map.entry("%", "'%'"));

    private JqDates() {}

    static JsonNode gmtime(JsonNode seconds) {
        return broken(time(seconds));
    }

    static JsonNode mktime(JsonNode broken) {
        return Values.of(time(broken).toEpochSecond());
    }

    static JsonNode strftime(JsonNode time, String format) {
        return Values.of(formatter(format).toFormatter(Locale.US).format(time(time)));
    }

    static JsonNode strptime(JsonNode text, String format) {
        TemporalAccessor parsed = formatter(format).toFormatter(Locale.US).parse(Values.text(text));
        LocalTime clock = parsed.isSupported(ChronoField.HOUR_OF_DAY) ? LocalTime.from(parsed) : LocalTime.MIDNIGHT;
        ZoneId zone = parsed.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(parsed) : ZoneOffset.UTC;
        return broken(ZonedDateTime.of(LocalDate.from(parsed), clock, zone).withZoneSameInstant(ZoneOffset.UTC));
    }

    private static ZonedDateTime time(JsonNode value) {
        ZoneId utc = ZoneId.of("UTC");
        if (value.isNumber()) {
            return Instant.ofEpochSecond((long) Math.floor(value.doubleValue())).atZone(utc);
        }
        if (!value.isArray() || value.size() < 6 || !value.valueStream().allMatch(JsonNode::isNumber)) {
            throw new IllegalArgumentException(Values.json(value) + " is not a time");
        }
        int[] parts =
                value.valueStream().mapToInt(part -> (int) part.doubleValue()).toArray();
        return ZonedDateTime.of(parts[0], parts[1] + 1, parts[2], parts[3], parts[4], parts[5], 0, utc);
    }

    private static JsonNode broken(ZonedDateTime time) {
        ArrayNode parts = Values.list();
        IntStream.of(
                        time.getYear(),
                        time.getMonthValue() - 1,
                        time.getDayOfMonth(),
                        time.getHour(),
                        time.getMinute(),
                        time.getSecond(),
                        time.getDayOfWeek().getValue() % 7,
                        time.getDayOfYear() - 1)
                .forEach(parts::add);
        return parts;
    }

    private static DateTimeFormatterBuilder formatter(String format) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
        DIRECTIVE.matcher(format).results().forEach(part -> {
            String pattern = part.group(1) == null ? null : PATTERNS.get(part.group(1));
            if (part.group(1) == null) {
                builder.appendLiteral(part.group());
            } else if (pattern != null) {
                builder.appendPattern(pattern);
            } else {
                throw new IllegalArgumentException("the time format " + part.group() + " is not supported");
            }
        });
        return builder;
    }
}
