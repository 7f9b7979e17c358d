package dev.heddle.provider;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;

/** The providers on the class path. They are looked for when first needed. */
public final class Catalog {
    private final Map<String, Entry<?>> entries = new LinkedHashMap<>();

    /** A provider with its verbs, which are built once. */
    public static final class Entry<I extends Instance> {
        public final Provider<I> provider;
        private final Map<String, Verb<I>> verbs = new LinkedHashMap<>();

        private Entry(Provider<I> provider) {
            this.provider = provider;
        }

        public synchronized Map<String, Verb<I>> verbs() {
            if (verbs.isEmpty()) {
                provider.verbs().forEach(verb -> verbs.put(verb.signature().name(), verb));
            }
            return Collections.unmodifiableMap(verbs);
        }

        /** Whether it brings a whole system up and down. */
        public boolean isLifecycle() {
            return verbs().containsKey("up") && verbs().containsKey("down");
        }
    }

    /** By type. */
    public synchronized Map<String, Entry<?>> all() {
        if (entries.isEmpty()) {
            for (Provider<?> provider : ServiceLoader.load(Provider.class, Catalog.class.getClassLoader())) {
                entries.putIfAbsent(provider.type(), new Entry<>(provider));
            }
        }
        return Collections.unmodifiableMap(entries);
    }
}
