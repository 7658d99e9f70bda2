import java.util.*;

public class BloomFilter {
    private final int m;
    private final int k;
    private final boolean[] bits;

    public BloomFilter(int n, double p) {
        m = (int) Math.ceil(-n * Math.log(p) / (Math.log(2) * Math.log(2)));
        k = (int) Math.round((double) m / n * Math.log(2));
        bits = new boolean[m];
    }

    private int index(String item, int i) {
        long h = 1125899906842597L * (i + 1);
        for (char c : item.toString().toCharArray()) {
            h = (h ^ c) * 0x9E3779B97F4A7C15L;
            h ^= h >>> 32;
        }
        return (int) Math.floorMod(h, (long) m);
    }

    public void put(String item) {
        for (int i = 0; i < k; i++) {
            bits[index(item, i)] = true;
        }
    }

    public boolean mightContain(String item) {
        for (int i = 0; i < k; i++) {
            if (!(bits[index(item, i)])) return false;
        }
        return true;
    }
}
