package dev.heddle.provider;

import static java.util.Objects.requireNonNull;

import dev.heddle.source.Disk;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/** The providers in a user's jars. They get a class loader of their own, since an AOT cache fixes the class path. */
record OwnProviders(Map<String, Catalog.Entry<?>> byType, List<String> troubles) {
    /** A {@code ServiceLoader} need not move on after an error. */
    private static final int MAX_TROUBLES = 20;

    static OwnProviders in(List<Path> files) {
        Map<String, Catalog.Entry<?>> found = new LinkedHashMap<>();
        List<String> troubles = new ArrayList<>();
        List<URL> jars = new ArrayList<>();
        for (Path file : files) {
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
                // The class loader would pass over a damaged one in silence.
                try (var _ = new JarFile(file.toFile())) {
                    jars.add(file.toUri().toURL());
                } catch (IOException e) {
                    troubles.add(file + " cannot be read as a jar: " + Disk.reason(e));
                }
            }
        }
        ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), Catalog.class.getClassLoader());
        Iterator<?> providers = ServiceLoader.load(Provider.class, loader).iterator();
        while (troubles.size() < MAX_TROUBLES) {
            String name = "a provider";
            try {
                if (!providers.hasNext()) {
                    break;
                }
                Provider<?> provider = (Provider<?>) providers.next();
                name = provider.getClass().getName();
                // Asked here, so that what throws does not do so in the middle of completion.
                requireNonNull(provider.help(), "help() gave null");
                requireNonNull(provider.config(), "config() gave null");
                found.putIfAbsent(requireNonNull(provider.type(), "type() gave null"), new Catalog.Entry<>(provider));
            } catch (ServiceConfigurationError | RuntimeException | LinkageError e) {
                String what = e instanceof ServiceConfigurationError
                        ? String.valueOf(e.getMessage()).replace(Provider.class.getName() + ": ", "")
                        : e.toString();
                troubles.add(name + " did not load: " + what + (e.getCause() == null ? "" : " (" + e.getCause() + ")"));
            }
        }
        return new OwnProviders(found, troubles);
    }
}
