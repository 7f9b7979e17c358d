package dev.heddle.process;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** POSIX signals. Java's own API sends only two of them, and none to a process group. */
public enum Signal {
    INT(2, 2),
    TERM(15, 15),
    KILL(9, 9),
    STOP(19, 17),
    CONT(18, 19);

    private final int number;

    Signal(int onLinux, int onMac) {
        number = System.getProperty("os.name").startsWith("Mac") ? onMac : onLinux;
    }

    /** Apart, so that the linker starts only when a signal is sent. */
    private static final class Native {
        @SuppressWarnings("restricted")
        static final MethodHandle KILL = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("kill"),
                        FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
    }

    /** A negative id names a process group. */
    void send(long id) {
        kill(id, number);
    }

    static boolean exists(long id) {
        return kill(id, 0);
    }

    private static boolean kill(long id, int signal) {
        try {
            return (int) Native.KILL.invokeExact((int) id, signal) == 0;
        } catch (Throwable e) {
            throw new LinkageError("kill(2) cannot be called", e);
        }
    }
}
