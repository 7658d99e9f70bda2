package com.example.bloom;

import java.util.*;

public class BloomFilter<T> implements java.io.Serializable {
    private final int m;
    private final int k;
    private final BitSet bits;

    public BloomFilter(int n, double p) {
        m = (int) Math.ceil(-n * Math.log(p) / (Math.log(2) * Math.log(2)));
        k = (int) Math.round((double) m / n * Math.log(2));
        bits = new BitSet(m);
    }

    private int index(T item, int i) {
        long h = 1125899906842597L * (i + 1);
        for (char c : item.toString().toCharArray()) {
            h = (h ^ c) * 0x9E3779B97F4A7C15L;
            h ^= h >>> 32;
        }
        return (int) Math.floorMod(h, (long) m);
    }

    public void put(T item) {
        for (int i = 0; i < k; i++) {
            bits.set(index(item, i));
        }
    }

    public boolean mightContain(T item) {
        for (int i = 0; i < k; i++) {
            if (!(bits.get(index(item, i)))) return false;
        }
        return true;
    }

    public static void main(String[] args) {
        BloomFilter<String> filter = new BloomFilter<>(100, 0.01);
        filter.put("apple");
        System.out.println(filter.mightContain("apple"));
    }
}
