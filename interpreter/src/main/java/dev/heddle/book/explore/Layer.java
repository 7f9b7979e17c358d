package dev.heddle.book.explore;

import java.math.BigInteger;
import java.util.Arrays;

/** The states in which equally many moves have been made, each with the number of orders that lead to it. */
final class Layer {
    private final int words;
    private final int stride;
    private final boolean wide;

    /** For each state: its words, its orders unless they are wide, and its link. */
    private long[] data;

    private BigInteger[] wideOrders;

    /** A state's index plus one, by its hash. States are compared by all their words, never by a hash alone. */
    private int[] table = new int[16];

    private int size;

    Layer(int words, boolean wide) {
        this.words = words;
        this.stride = words + 2;
        this.wide = wide;
        this.data = new long[8 * stride];
        this.wideOrders = new BigInteger[wide ? 8 : 0];
    }

    int size() {
        return size;
    }

    void read(int state, long[] into) {
        System.arraycopy(data, state * stride, into, 0, words);
    }

    long orders(int state) {
        return data[state * stride + words];
    }

    BigInteger wideOrders(int state) {
        return wide ? wideOrders[state] : BigInteger.valueOf(orders(state));
    }

    int link(int state) {
        return (int) data[state * stride + words + 1];
    }

    /** Adds orders to a state, and says whether it is new. Only a new one takes the link. */
    boolean add(long[] packed, long orders, BigInteger manyOrders, int link) {
        int mask = table.length - 1;
        int place = hash(packed, 0) & mask;
        for (int found; (found = table[place] - 1) >= 0; place = (place + 1) & mask) {
            if (holds(found * stride, packed)) {
                data[found * stride + words] += orders;
                if (wide) {
                    wideOrders[found] = wideOrders[found].add(manyOrders);
                }
                return false;
            }
        }
        int offset = size * stride;
        for (int i = 0; i < words; i++) {
            data[offset + i] = packed[i];
        }
        data[offset + words] = orders;
        data[offset + words + 1] = link;
        if (wide) {
            wideOrders[size] = manyOrders;
        }
        table[place] = ++size;
        if (2 * size == table.length) {
            grow();
        }
        return true;
    }

    private boolean holds(int offset, long[] packed) {
        for (int i = 0; i < words; i++) {
            if (data[offset + i] != packed[i]) {
                return false;
            }
        }
        return true;
    }

    private int hash(long[] from, int offset) {
        long hash = 0;
        for (int i = 0; i < words; i++) {
            hash = (hash ^ from[offset + i]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 33);
    }

    private void grow() {
        data = Arrays.copyOf(data, Math.multiplyExact(2, data.length));
        wideOrders = Arrays.copyOf(wideOrders, 2 * wideOrders.length);
        table = new int[2 * table.length];
        int mask = table.length - 1;
        for (int state = 0; state < size; state++) {
            int place = hash(data, state * stride) & mask;
            while (table[place] != 0) {
                place = (place + 1) & mask;
            }
            table[place] = state + 1;
        }
    }
}
