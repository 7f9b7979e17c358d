package dev.heddle.crash;

import java.util.List;

/** One run with the events of each of its attempts. */
public record Replay(Played played, List<List<CrashEvent>> attempts) {}
