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
        return Math.abs(item.hashCode() * (2 * i + 1)) % m;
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
