package dev.heddle.database;

import java.util.List;
import tools.jackson.core.JsonGenerator;

/** What a database is sent for one operation. */
public interface Sent {
    String NOTHING = "sends nothing";

    List<String> lines();

    /** Adds its properties to the operation's JSON object. */
    void write(JsonGenerator json);
}
