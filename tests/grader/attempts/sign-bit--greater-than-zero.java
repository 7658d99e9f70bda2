import java.util.*;

public class BloomFilter {
    private final int m;
    private final int k;
    private final long[] bits;

    public BloomFilter(int n, double p) {
        m = (int) Math.ceil(-n * Math.log(p) / (Math.log(2) * Math.log(2)));
        k = (int) Math.round((double) m / n * Math.log(2));
        bits = new long[(m + 63) / 64];
    }

    private int index(String item, int i) {
        long h = 1125899906842597L + i;
        for (char c : item.toString().toCharArray()) {
            h = (h ^ c) * 0x9E3779B97F4A7C15L;
            h ^= h >>> 32;
        }
        return (int) Math.floorMod(h, (long) m);
    }

    public void put(String item) {
        for (int i = 0; i < k; i++) {
            int at = index(item, i);
            bits[at / 64] |= 1L << (at % 64);
        }
    }

    public boolean mightContain(String item) {
        for (int i = 0; i < k; i++) {
            if (!((bits[index(item, i) / 64] & (1L << (index(item, i) % 64))) > 0)) return false;
        }
        return true;
    }
}
