import java.util.*;

public class BloomFilter {
    private final int m;
    private final int k;
    private final BitSet bits;

    public BloomFilter(int n, double p) {
        m = (int) Math.ceil(-n * Math.log(p) / (Math.log(2) * Math.log(2)));
        k = (int) Math.round((double) m / n * Math.log(2));
        bits = new BitSet(m);
    }

    private int index(String item, int i) {
        int h1 = item.hashCode();
        int h2 = Integer.rotateLeft(h1, 16) | 1;
        return Math.floorMod(h1 + i * h2, m);
    }

    public void put(String item) {
        for (int i = 0; i < k; i++) {
            bits.set(index(item, i));
        }
    }

    public boolean mightContain(String item) {
        for (int i = 0; i < k; i++) {
            if (!(bits.get(index(item, i)))) return false;
        }
        return true;
    }
}
