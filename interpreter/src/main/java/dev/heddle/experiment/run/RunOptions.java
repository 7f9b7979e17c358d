package dev.heddle.experiment.run;

import java.util.Locale;

/** How an experiment is to be run. */
public record RunOptions(
        Rollback rollback, BaselineMode baselineMode, double intervalS, int maxDuringSamples, double recoveryTimeoutS) {
    public static final RunOptions DEFAULT = new RunOptions(Rollback.ON_DEVIATION, BaselineMode.FULL, 1, 300, 30);

    public enum Rollback {
        ON_DEVIATION,
        ALWAYS,
        NEVER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public enum BaselineMode {
        FULL,
        SKIP,
        ONLY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
