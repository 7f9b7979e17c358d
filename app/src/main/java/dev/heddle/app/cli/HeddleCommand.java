package dev.heddle.app.cli;

import dev.heddle.app.home.Example;
import dev.heddle.app.home.Home;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.source.Disk;
import dev.heddle.source.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code heddle} itself: opens the window, or hands over to a subcommand. */
@Command(
        name = "heddle",
        description =
                "Shows whether money and stock logic survives races, crashes and outages.%nWith no command, opens the IDE.",
        mixinStandardHelpOptions = true,
        versionProvider = HeddleCommand.Version.class,
        scope = ScopeType.INHERIT)
public final class HeddleCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "A folder or files to open.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show the stack trace of an internal error.")
    private boolean debug;

    private final Terminal terminal;
    private final Home home;
    private final Screen window;

    private HeddleCommand(Terminal terminal, Home home, Screen window) {
        this.terminal = terminal;
        this.home = home;
        this.window = window;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"heddle " + Home.version()};
        }
    }

    public static int execute(Terminal terminal, Home home, Screen window, String... args) {
        HeddleCommand heddle = new HeddleCommand(terminal, home, window);
        CommandLine line = new CommandLine(heddle)
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new RunCommand(terminal, home))
                .addSubcommand(new ExploreCommand(terminal))
                .addSubcommand(new ScenariosCommand(terminal))
                .addSubcommand(new ExportCommand(terminal, window))
                .addSubcommand(new NewCommand(terminal))
                .addSubcommand(new DemoCommand(terminal))
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        terminal.coloured() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((e, _) -> {
                    terminal.complain(String.valueOf(e.getMessage()));
                    terminal.err()
                            .println("See `"
                                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
                    return Exit.COULD_NOT_RUN.code;
                })
                .setExecutionExceptionHandler((e, _, _) -> heddle.crashed(e));
        try {
            int exit = line.execute(args);
            if (terminal.out().checkError()) {
                terminal.complain("the results could not all be written to standard output");
                return Exit.COULD_NOT_RUN.code;
            }
            return exit;
        } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
            return heddle.crashed(e);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private int crashed(Throwable failure) {
        terminal.complain(
                failure instanceof OutOfMemoryError
                        ? "out of memory. Give it more, such as HEDDLE_JAVA_OPTS=-Xmx4g."
                        : "internal error: " + failure + (debug ? "" : ". Run again with --debug for the details."));
        if (debug) {
            failure.printStackTrace(terminal.err());
        }
        return Exit.COULD_NOT_RUN.code;
    }

    @Override
    public Integer call() {
        for (Path path : paths) {
            if (!Files.exists(terminal.resolve(path))) {
                String hint = Words.nearest(
                                path.toString(),
                                List.of("check", "run", "explore", "scenarios", "export", "new", "demo"))
                        .map(command -> " Did you mean `heddle " + command + "`?")
                        .orElse("");
                terminal.complain("there is no file, folder or command `" + path + "`." + hint);
                return Exit.COULD_NOT_RUN.code;
            }
        }
        return window.open(paths.stream().map(terminal::resolve).toList(), this::crashed)
                .map(this::runFirstExample)
                .orElse(Exit.PASSED)
                .code;
    }

    private Exit runFirstExample(String missing) {
        terminal.complain("the window cannot open: " + missing + ".");
        try {
            Example.install(home.examples());
        } catch (IOException e) {
            terminal.complain("cannot copy the examples to " + home.examples() + ": " + Disk.reason(e)
                    + ". Set HEDDLE_HOME to a folder that you can write to.");
            return Exit.COULD_NOT_RUN;
        }
        Path file = home.examples().resolve(Example.ALL.getFirst().files().getLast());
        terminal.err().println("Running the first example here instead: heddle run " + terminal.shown(file) + "\n");
        return Exit.of(
                new RunCommand(terminal, home).runExample(file, home.examples().resolve(ProjectRun.DEFAULT_OUTPUT)));
    }
}
