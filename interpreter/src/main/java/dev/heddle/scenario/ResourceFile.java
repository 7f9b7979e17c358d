package dev.heddle.scenario;

import dev.heddle.source.Diagnostic;
import dev.heddle.source.Diagnostics;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Parsed;
import dev.heddle.source.Pasted;
import dev.heddle.source.Severity;
import dev.heddle.source.Shapes;
import dev.heddle.source.Source;
import dev.heddle.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The resources in one file, and their load errors. */
public record ResourceFile(List<Resource> resources, List<Diagnostic> diagnostics) {
    public static final ResourceFile NONE = new ResourceFile(List.of(), List.of());
    public static final List<String> VERSIONS = List.of("heddle/v1", "shinari/v1");

    private static final List<String> KINDS = List.of("Project", "Scenario", "Provider", "CrashTest");
    private static final Pattern OUR_VERSION =
            Pattern.compile("apiVersion[\\p{Cf}\"'”’“]?\\h*[:：][\\h\\p{Cf}]*[\"'“‘„]?(heddle|shinari)/v1\\b");

    public static ResourceFile read(Source source, List<Parsed> documents) {
        List<Resource> resources = new ArrayList<>();
        Diagnostics found = new Diagnostics();
        for (Parsed document : documents) {
            Mapping root = document.root() instanceof Mapping mapping ? mapping : null;
            boolean ours = document.whole()
                    ? root != null && root.entries().stream().anyMatch(ResourceFile::isOurVersion)
                    : OUR_VERSION.matcher(source.text(document.span())).find();
            if (!ours) {
                continue;
            }
            int errorsBefore = found.errorCount();
            document.diagnostics().forEach(error -> found.add(error.withCode(Rule.LOAD.code)));
            Element kind = root == null ? null : root.get("kind");
            if (root != null && kind instanceof Scalar word && KINDS.contains(word.text())) {
                // After a syntax error the tree is a guess, so it is read only for what the other files need of it.
                Diagnostics own = document.whole() ? found : new Diagnostics();
                ResourceReader reader =
                        new ResourceReader(source, document, root, own, () -> found.errorCount() == errorsBefore);
                resources.add(reader.read(word.text()));
            } else if (root != null && document.whole()) {
                warnOfKind(root, kind, found);
            }
        }
        return new ResourceFile(List.copyOf(resources), found.inOrder());
    }

    /** A pasted quote or blank must not make a scenario pass for somebody else's file. */
    private static boolean isOurVersion(Element.Entry entry) {
        return entry.value() instanceof Scalar version
                && version.text().contains("/")
                && VERSIONS.contains(Pasted.asItLooks(version.text()))
                && Pasted.asItLooks(entry.name()).equals("apiVersion");
    }

    /** Another kind is ignored, as the format says, but a slip for one of ours must not vanish. */
    private static void warnOfKind(Mapping root, @Nullable Element kind, Diagnostics found) {
        if (kind == null) {
            found.warning(
                    Rule.NEAR_KEY.code,
                    root.head(),
                    "this document has no `kind`, so it is ignored",
                    "Choose from " + Words.quoted(KINDS) + ".");
        } else if (kind instanceof Scalar word
                && Words.nearest(Pasted.asItLooks(word.text()), KINDS).isPresent()) {
            new Shapes(found, Rule.NEAR_KEY.code, true)
                    .unknown(
                            word,
                            Severity.WARNING,
                            "the kind `" + word.text() + "` is unknown, so this is ignored",
                            KINDS);
        }
    }

    public <T extends Resource> List<T> all(Class<T> kind) {
        return resources.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public boolean isEmpty() {
        return resources.isEmpty() && diagnostics.isEmpty();
    }
}
