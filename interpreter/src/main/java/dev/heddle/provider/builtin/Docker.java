package dev.heddle.provider.builtin;

import dev.heddle.process.Command;
import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Call;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Provider;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Surroundings;
import dev.heddle.provider.Verb;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Docker Compose, the lifecycle provider. */
public final class Docker implements Provider<Docker.Compose> {
    public record Compose(List<String> words, Surroundings surroundings) implements Instance {
        Observation up(Call call) throws StepFailure {
            List<String> rest = new ArrayList<>();
            call.args().texts("profiles").forEach(profile -> rest.addAll(List.of("--profile", profile)));
            rest.addAll(call.args().flag("wait", true) ? List.of("up", "-d", "--wait") : List.of("up", "-d"));
            rest.addAll(call.args().texts("services"));
            return run(rest, call);
        }

        Observation run(List<String> rest, Call call) throws StepFailure {
            Command command =
                    new Command(Stream.concat(words.stream(), rest.stream()).toList(), surroundings.folder(), Map.of());
            return Commands.run(command, surroundings, call, (_, output) -> Values.of(output.strip()));
        }
    }

    @Override
    public String type() {
        return "docker";
    }

    @Override
    public String help() {
        return "Brings a Compose stack up and down. A scenario with one such instance and no `teardown` ends with its `down`.";
    }

    @Override
    public List<Arg> config() {
        return List.of(
                Arg.of("composeFiles", Arg.Form.LIST, "From the project's folder."),
                Arg.text("project", "Compose's project name."),
                Arg.text("bin", "A program to run in place of `docker compose`."));
    }

    @Override
    public List<Verb<Compose>> verbs() {
        return List.of(
                Signature.action(
                                "up",
                                "`docker compose up -d --wait`.",
                                Arg.of("services", Arg.Form.LIST, "By default all.")
                                        .primary(),
                                Arg.of("profiles", Arg.Form.LIST, "Profiles to turn on."),
                                Arg.of("wait", Arg.Form.BOOLEAN, "False leaves out `--wait`."))
                        .does(Compose::up),
                Signature.action("down", "`docker compose down -v --remove-orphans`.")
                        .that(Signature.Trait.HEALS)
                        .does((compose, call) -> compose.run(List.of("down", "-v", "--remove-orphans"), call)));
    }

    @Override
    public Compose configure(Args config, Surroundings surroundings) throws StepFailure {
        List<String> words =
                new ArrayList<>(config.has("bin") ? List.of(config.text("bin")) : List.of("docker", "compose"));
        for (String file : config.texts("composeFiles")) {
            words.addAll(List.of("-f", surroundings.resolve(file).toString()));
        }
        if (config.has("project")) {
            words.addAll(List.of("-p", config.text("project")));
        }
        return new Compose(List.copyOf(words), surroundings);
    }
}
