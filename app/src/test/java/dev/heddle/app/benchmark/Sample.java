package dev.heddle.app.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A sound file of each language, as long as it is asked to be. In each part, {@code #} stands for its number. */
enum Sample {
    BOOK(
            "shop.book",
            "book shop v1\n\nunit USD scale 2\n\naccount bank : USD outside\n\n",
            """
            account purse#(owner: string) : USD
              at least 0 refused as empty#

            transfer fill#(note: string, owner: string, amount: USD)
              key note
              move amount from bank to purse#(owner)

            transfer spend#(note: string, owner: string, amount: USD)
              key note
              move amount from purse#(owner) to bank

            """,
            "  move amount from purse#(owner) to bank",
            "\nmove amount from bank to purse#(owner)",
            "to purse#"),
    YAML(
            "shop.yml",
            "apiVersion: heddle/v1\nkind: Scenario\nname: shop\nvars: {seats: 40}\nverify:\n",
            """
              - run: assert
                desc: seat # is free
                with:
                  of: ${.vars.seats + #}
                  gte: 40
            """,
            "    desc: seat # is free",
            "\nwhen: ${.vars.seats > 12} # while open",
            "+ #}\n      gte"),
    TOON(
            "shop.toon",
            "title: shop\n\nmethod[@]:\n",
            """
              - name: step-#
                activity_type: action
                provider:
                  type: process
                  path: sh
                  arguments[2]: "-c",echo #
            """,
            "      arguments[2]: \"-c\",echo #",
            "\ntimeout_s: 12.5\nenv:\nSEAT: \"row 12\"",
            "step-#\n    activity_type: action");

    static final String PROJECT = "apiVersion: heddle/v1\nkind: Project\nname: shop\n";

    static final String REFUNDS = """
            book refunds v1
            unit USD scale 2
            account refundable(order: string) : USD
              at least 0 refused as refund_exceeds_sale
            account sales : USD outside
            account refunded : USD outside
            transfer sale(note: string, order: string, amount: USD)
              key note
              move amount from sales to refundable(order)
            transfer refund(request: string, order: string, amount: USD)
              key request
              pending expires after 7 days
              move amount from refundable(order) to refunded
            """;

    final String file;
    private final String head;
    private final String part;
    private final String line;
    private final String typed;
    private final String word;

    Sample(String file, String head, String part, String line, String typed, String word) {
        this.file = file;
        this.head = head;
        this.part = part;
        this.line = line;
        this.typed = typed;
        this.word = word;
    }

    /** A scenario of {@link #REFUNDS} in which the callers, at 100 each, want more than was sold. */
    static String race(int callers, IntUnaryOperator amount) {
        return "book: refunds\nsteps:\n  - {op: do, kind: sale, args: {note: N-a, order: A, amount: "
                + 65 * callers + "}}\n  - op: together\n    callers:\n"
                + IntStream.range(0, callers)
                        .mapToObj(i -> "      - [{op: hold, kind: refund, args: {request: R" + i
                                + ", order: A, amount: " + amount.applyAsInt(i) + "}}]\n")
                        .collect(joining());
    }

    private int parts(int lines) {
        return Math.ceilDiv(lines, (int) part.lines().count());
    }

    String text(int lines) {
        return head.replace("@", Integer.toString(parts(lines)))
                + IntStream.range(0, parts(lines))
                        .mapToObj(i -> part.replace("#", Integer.toString(i)))
                        .collect(joining());
    }

    Map<String, String> files(int lines) {
        return Map.of(file, text(lines), "project.yml", PROJECT);
    }

    /** The end of a line in the middle, where {@link #typed} makes sense. */
    int placeToType(int lines) {
        return endOf(line, lines);
    }

    String typed(int lines) {
        return typed.replace("purse#", "purse" + parts(lines) / 2);
    }

    /** The end of a word in the middle, where one more letter is an error. */
    int placeToMisspell(int lines) {
        return endOf(word, lines);
    }

    private int endOf(String wanted, int lines) {
        String numbered = wanted.replace("#", Integer.toString(parts(lines) / 2));
        int start = text(lines).indexOf(numbered);
        Bench.require(start >= 0, "the sample holds " + numbered);
        return start + numbered.length();
    }
}
