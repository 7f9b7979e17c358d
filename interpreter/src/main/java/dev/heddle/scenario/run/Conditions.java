package dev.heddle.scenario.run;

import dev.heddle.process.Secrets;
import dev.heddle.provider.Args;
import dev.heddle.scenario.Setting;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Values;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What a run is given.
 *
 * @param env the project's {@code env}, resolved and sorted
 * @param launcher how a child process can start Heddle
 */
public record Conditions(
        Setting setting,
        Map<String, JsonNode> env,
        Secrets secrets,
        String launcher,
        Timekeeper time,
        boolean dryRun,
        boolean keepUp) {

    public Map<String, String> childEnvironment() {
        Map<String, String> texts = new Args(Values.over(env)).asTexts();
        texts.put("HEDDLE", launcher);
        return texts;
    }
}
