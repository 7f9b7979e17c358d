package dev.heddle.app.cli;

import java.util.Arrays;

/** How a command ended. Declared from best to worst, which is not the order of the codes. */
enum Exit {
    PASSED(0),
    INCOMPLETE(3),
    FAILED(1),
    COULD_NOT_RUN(2);

    final int code;

    Exit(int code) {
        this.code = code;
    }

    static Exit of(int code) {
        return Arrays.stream(values())
                .filter(exit -> exit.code == code)
                .findFirst()
                .orElseThrow();
    }

    Exit or(Exit other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
