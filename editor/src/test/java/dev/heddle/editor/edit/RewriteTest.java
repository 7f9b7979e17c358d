package dev.heddle.editor.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.load.Language;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Elements;
import dev.heddle.source.Place;
import dev.heddle.source.TextFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RewriteTest {
    private static final String YAML = """
            # head
            name:   "quoted"   # beside the name
            shared: &shared {sku: 0024, flag: no}
            base: &base
                 price: 1.10
                 tags: [a,   'b c' , d]

            steps:
            -   op: do     # first
                args: *shared
            # above the second
            -   <<: *base
                script: |
                  echo # not a comment
                  two
                nothing:
            -   - - deep
                  # inside
                  - er
                - {x: 1, y: [ ]}
            flow: [
               one,  # after one
               {two: 2},
             ]
            lanes:
              - - op: hold
                  # between keys
                  kind: 日本
              - []
            # foot""";

    private static final String JSON = """
            {
                "name": "x",   "n": 1.10,
                "steps": [
                    {"op": "do", "args": {"sku": "0024"}},

                    {"op": "together", "callers": [[{"op": "hold"}],
                                                   []]}
                ], "empty": {}
            }
            """;

    private static final String TOON = """
            # head
            title: "t"
            tags[3]: 0024, no,1.10
            pipes[2|]: a,b|c
            rows[2]{id,name}:
              1,Ada
              2,Bob

            method[2]:
              # first
              - name: a
                provider:
                  arguments[2]: "-c",true
                  env:
              - inner[1]:
                  - x: 1.10
                none[0]:
            old: []
            # foot
            """;

    private static final List<Element> VALUES = List.of(
            Elements.text("0024"),
            Elements.text("no"),
            Elements.text("1.10"),
            Elements.raw("1.10"),
            Elements.raw("true"),
            Elements.text(""),
            Elements.text("a: b, [c] # d"),
            Elements.text("it's \"x\"\nnext\n"),
            Elements.text("${.vars.x}"),
            Elements.list(List.of()),
            Elements.list(List.of("p", 2)),
            Elements.map("op", "do", "args", Elements.map("k", "v")),
            Elements.map(
                    "op",
                    "together",
                    "callers",
                    List.of(List.of(), List.of(Elements.map("op", "a long name that will not fit on one line")))));

    private static <T> T any(List<T> all, Random random) {
        return all.get(random.nextInt(all.size()));
    }

    private static Change anyChange(Element file, Random random) {
        Map<Place, Element> all = new LinkedHashMap<>();
        Place.walk(file, all::put);
        List<Place> inner =
                all.keySet().stream().filter(place -> place.steps().size() > 1).toList();
        List<Place> items = inner.stream().filter(place -> place.index() >= 0).toList();
        List<Place> slots = inner.stream()
                .filter(place -> all.get(place) instanceof Sequence)
                .map(list -> list.then(
                        random.nextInt(((Sequence) all.get(list)).items().size() + 1)))
                .toList();
        Place newKey = any(
                        all.keySet().stream()
                                .filter(place -> all.get(place) instanceof Mapping)
                                .toList(),
                        random)
                .then("key " + random.nextInt(99999));
        Place some = inner.isEmpty() ? newKey : any(inner, random);
        return switch (items.isEmpty() ? 0 : random.nextInt(7)) {
            case 0 ->
                new Change.Put(newKey, any(VALUES, random), random.nextBoolean() ? List.of("op", "name") : List.of());
            case 1 -> new Change.Put(some, any(VALUES, random));
            case 2 -> new Change.Remove(some);
            case 3 -> new Change.Insert(any(slots, random), any(VALUES, random));
            case 4 -> new Change.Copy(any(items, random), any(slots, random));
            case 5 -> new Change.Move(any(items, random), any(slots, random));
            default ->
                some.index() < 0 ? new Change.RenameKey(some, "k" + random.nextInt(99999)) : new Change.Remove(some);
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"YAML", "JSON", "TOON"})
    void randomEditsMeanWhatTheySayAndTouchNothingElse(Language language) throws IOException {
        String sample = language == Language.YAML ? YAML : language == Language.JSON ? JSON : TOON;
        int made = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 400); seed++) {
            Random random = new Random(seed);
            byte[] stored = sample.replace("\n", "\r\n").getBytes(UTF_8);
            for (int step = 0; step < 5; step++) {
                TextFile file = TextFile.decode(stored);
                Element tree = Elements.file(language.read(file.text()));
                Change change = anyChange(tree, random);
                String about = "seed " + seed + ": " + describe(change) + "\n" + file.text();
                try {
                    Rewrite rewrite = Rewrite.of(file.text(), language, List.of(change));
                    boolean asIntended =
                            Elements.same(change.appliedTo(tree), Elements.file(language.read(rewrite.text())));
                    assertThat(asIntended)
                            .as(about)
                            .isEqualTo(!rewrite.caution().contains("anchor"));
                    if (rewrite.caution().isEmpty()) {
                        assertUntouchedLinesSurvive(file.text(), rewrite.text(), language, change, about);
                    }
                    assertThat(language.read(rewrite.text()).getFirst().diagnostics())
                            .as(about)
                            .isEmpty();
                    assertThat(file.format()
                                    .encode(TextEdit.between(rewrite.text(), file.text())
                                            .applyTo(rewrite.text())))
                            .isEqualTo(stored);
                    stored = file.format().encode(rewrite.text());
                    assertThat(new String(stored, UTF_8).replace("\r\n", "")).doesNotContain("\n");
                    made++;
                } catch (Refusal e) {
                    assertThat(e.getMessage()).as(about).containsAnyOf("anchor", "inside itself");
                }
            }
        }
        assertThat(made).isGreaterThan(1500);
    }

    @Test
    void randomEditsKeptApartChangeNoOtherUseOfAnAnchor() {
        int apart = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 400); seed++) {
            Random random = new Random(seed);
            String text = YAML;
            for (int step = 0; step < 3; step++) {
                Element tree = Elements.file(Language.YAML.read(text));
                Change change = anyChange(tree, random);
                String about = "seed " + seed + ": " + describe(change) + "\n" + text;
                try {
                    Rewrite rewrite = Rewrite.apart(text, Language.YAML, List.of(change));
                    text = rewrite.text();
                    assertThat(Elements.same(change.appliedTo(tree), Elements.file(Language.YAML.read(text))))
                            .as(about)
                            .isEqualTo(!rewrite.caution().contains("`<<`"));
                    apart += rewrite.caution().contains("shared") ? 1 : 0;
                } catch (Refusal e) {
                    assertThat(e.getMessage()).as(about).contains("inside itself");
                }
            }
        }
        assertThat(apart).isGreaterThan(100);
    }

    @Test
    void onlyWhatAnEditNeedsIsWrittenOut() throws Refusal {
        String text = "- &a\n  op: do\n  args: {m: 1}\n- <<: *a\n  expect: done\n- [*a]\n";
        assertThat(Rewrite.apart(text, Language.YAML, List.of(new Change.Put(place("0/1/args/m"), Elements.raw("2"))))
                        .text())
                .isEqualTo(text.replace("  expect", "  args: {m: 2}\n  expect"));
        assertThat(Rewrite.apart(text, Language.YAML, List.of(new Change.Remove(place("0/0"))))
                        .text())
                .isEqualTo("- op: do\n  args: {m: 1}\n  expect: done\n- [{op: do, args: {m: 1}}]\n");
    }

    private static String describe(Change change) {
        return change.toString().replaceAll(", (plain=\\w+, )?span=Span\\[start=0, end=0]|type=|Scalar|Entry", "");
    }

    /** Outside the members that a change names, every key, value and comment is still there, as it was typed and in order. */
    private static void assertUntouchedLinesSurvive(
            String before, String after, Language language, Change change, String about) {
        Layout layout = new Layout(before, language);
        boolean[] touched = new boolean[before.length() + 1];
        Stream<Place> places = change instanceof Change.Move move
                ? Stream.of(move.from(), move.place().parent())
                : Stream.of(change.place());
        for (Place place : places.toList()) {
            for (Place above = place; !above.steps().isEmpty(); above = above.parent()) {
                Layout.Member member = layout.find(above).orElse(null);
                boolean named = change instanceof Change.Move move
                        ? above.equals(move.from())
                        : above.equals(place) && !(change instanceof Change.Insert || change instanceof Change.Copy);
                boolean respelt = member != null
                        && !(member.value() instanceof Scalar)
                        && language == Language.TOON
                        && layout.style(member) != Layout.Style.BLOCK;
                if (member != null && (named || respelt)) {
                    Arrays.fill(
                            touched,
                            change instanceof Change.Move
                                    ? Math.min(member.start(), layout.withCommentsAbove(member))
                                    : member.start(),
                            layout.lineEnd(member.end()),
                            true);
                }
            }
        }
        Matcher piece = Pattern.compile("'[^'\\n]*'|\"(?:[^\"\\\\\\n]|\\\\.)*\"|#[^\\n]*|[^\\s\\[\\]{},:-]+")
                .matcher(before);
        int at = 0;
        while (piece.find()) {
            boolean isCount = language == Language.TOON && piece.start() > 0 && before.charAt(piece.start() - 1) == '[';
            if (!touched[piece.start()] && !isCount && piece.group().startsWith("#")) {
                assertThat(after).as(about).contains(piece.group());
            } else if (!touched[piece.start()] && !isCount) {
                at = after.indexOf(piece.group(), at);
                assertThat(at)
                        .as("lost " + piece.group() + " in " + about + "\n" + after)
                        .isNotNegative();
            }
        }
    }

    private static Place place(String path) {
        return new Place(Arrays.stream(path.split("/", -1))
                .<Object>map(step -> step.matches("[0-9]+") ? Integer.valueOf(step) : step)
                .toList());
    }

    static Stream<Arguments> exactEdits() {
        return Stream.of(
                Arguments.of(YAML, new Change.Put(place("0/name"), Elements.text("new")), "\"quoted\"", "\"new\""),
                Arguments.of(
                        YAML, new Change.Put(place("0/steps/0/op"), Elements.text("no")), "op: do ", "op: \"no\" "),
                Arguments.of(
                        YAML,
                        new Change.Put(place("0/steps/1/price"), Elements.raw("2")),
                        "    nothing:\n",
                        "    nothing:\n    price: 2\n"),
                Arguments.of(
                        YAML,
                        new Change.Put(place("0/steps/1/script"), Elements.text("one\nmore\n")),
                        "echo # not a comment\n      two",
                        "one\n      more"),
                Arguments.of(
                        YAML,
                        new Change.Insert(place("0/lanes/1/0"), VALUES.get(11)),
                        "  - []",
                        "  - - op: do\n      args: {k: v}"),
                Arguments.of(
                        "- |\n  text\n- - a\n  # note\n  - b\n",
                        new Change.Remove(place("0/1/0")),
                        "- - a\n  # note\n  - b",
                        "# note\n- - b"),
                Arguments.of(YAML, new Change.Remove(place("0/flow/0")), "one,  # after", "  # after"),
                Arguments.of(
                        "a:\n  # about x\n  - x  # too\n  - y\n",
                        new Change.Move(place("0/a/0"), place("0/a/2")),
                        "  # about x\n  - x  # too\n  - y",
                        "  - y\n  # about x\n  - x  # too"),
                Arguments.of(
                        JSON,
                        new Change.Copy(place("0/steps/0"), place("0/steps/0")),
                        "{\"op\": \"do\"",
                        "{\"op\": \"do\", \"args\": {\"sku\": \"0024\"}},\n        {\"op\": \"do\""),
                Arguments.of(
                        TOON,
                        new Change.Insert(place("0/tags/3"), Elements.text("x,y")),
                        "tags[3]: 0024, no,1.10",
                        "tags[4]: 0024, no,1.10,\"x,y\""),
                Arguments.of(TOON, new Change.Put(place("0/rows/1/name"), Elements.text("Cy")), "Bob", "Cy"));
    }

    @ParameterizedTest
    @MethodSource("exactEdits")
    void anEditChangesExactlyTheseBytes(String text, Change change, String old, String replacement) throws Refusal {
        Language language = text.equals(JSON) ? Language.JSON : text.equals(TOON) ? Language.TOON : Language.YAML;
        assertThat(Rewrite.of(text, language, List.of(change)))
                .isEqualTo(new Rewrite(text.replace(old, replacement), ""));
    }

    @Test
    void anEditThatReachesAnAnchorsOtherUsesSaysSoFirst() throws Refusal {
        for (String path : List.of("0/shared/sku", "0/steps/0/args/sku")) {
            Rewrite rewrite = Rewrite.of(YAML, Language.YAML, List.of(new Change.Put(place(path), Elements.text("x"))));
            assertThat(rewrite)
                    .isEqualTo(new Rewrite(
                            YAML.replace("0024", "x"),
                            "This is shared through the anchor `&shared`, so its other uses change too."));
        }
        assertThatThrownBy(() -> Rewrite.of(YAML, Language.YAML, List.of(new Change.Remove(place("0/base")))))
                .hasMessageContaining("`&base`");
    }
}
