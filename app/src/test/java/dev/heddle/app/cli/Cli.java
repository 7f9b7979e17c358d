package dev.heddle.app.cli;

import static java.util.stream.Collectors.joining;

import dev.heddle.app.Main;
import dev.heddle.app.home.Home;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the command line in a folder, on a machine with no display. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Path folder, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), folder, System.getenv(), false);
        int exit = HeddleCommand.execute(
                terminal, new Home(folder.resolve("home")), (_, _) -> Optional.of("there is no display"), args);
        return new Cli(exit, out.toString(), err.toString());
    }

    /** The same as a process of its own, with no JavaFX. */
    public static ProcessBuilder process(Path folder, String... args) throws IOException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("openjfx"))
                .collect(joining(File.pathSeparator));
        String java = ProcessHandle.current().info().command().orElseThrow();
        // What its own children call as $HEDDLE.
        Path launcher = Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("heddle"),
                "#!/bin/sh\nexec '" + java + "' --enable-native-access=ALL-UNNAMED -cp '" + classPath + "' "
                        + Main.class.getName() + " \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        List<String> command = new ArrayList<>(List.of(
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-Dheddle.launcher=" + launcher,
                "-cp",
                classPath,
                Main.class.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("DISPLAY");
        builder.environment().put("HEDDLE_HOME", folder.resolve("home").toString());
        return builder;
    }

    static void giveTheShopFreePorts(Path examples) throws IOException {
        try (ServerSocket a = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket b = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Files.writeString(
                    examples.resolve("shop/.env"),
                    "SHOP_PORT=" + a.getLocalPort() + "\nPROXY_PORT=" + b.getLocalPort());
        }
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}
