// A Bloom filter. Grade it with: bloomtutor grade BloomFilter.java

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A set that may wrongly say maybe, but never wrongly says no. */
final class BloomFilter {
    private final long m;
    private final int k;
    private final long[] words; // not a BitSet, whose int index ends at 2^31 bits

    /** An empty filter whose false positive rate reaches p at n items. */
    BloomFilter(long n, double p) {
        if (n < 1 || !(p > 0 && p < 1)) {
            throw new IllegalArgumentException("need n >= 1 and 0 < p < 1");
        }
        double ln2 = Math.log(2);
        double rate = Math.min(p, 0.5); // above a half, the formula would need less than one hash
        m = Math.max(64, (long) Math.ceil(-n * Math.log(rate) / (ln2 * ln2)));
        k = (int) Math.max(1, Math.round(ln2 * m / n)); // leaves about half the bits set
        words = new long[Math.toIntExact((m + 63) / 64)];
    }

    private BloomFilter(ByteBuffer saved) {
        m = saved.getLong();
        k = saved.getInt();
        words = new long[Math.toIntExact((m + 63) / 64)];
        saved.asLongBuffer().get(words);
    }

    /** SplitMix64's finaliser: every bit of x reaches every bit of the result. */
    private static long mix(long x) {
        x = (x ^ (x >>> 30)) * 0xbf58476d1ce4e5b9L;
        x = (x ^ (x >>> 27)) * 0x94d049bb133111ebL;
        return x ^ (x >>> 31);
    }

    private long[] positions(String item) {
        // FNV-1a, 64 bits wide. The 32 bits of hashCode() are too few for a large filter.
        long hash = 0xcbf29ce484222325L;
        for (byte b : item.getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
        }
        // Double hashing gives k positions for the price of one hash. Each is mixed again:
        // without that, a small or strict filter misses p many times over.
        long start = mix(hash);
        long step = mix(start) | 1;
        long[] positions = new long[k];
        for (int i = 0; i < k; i++) {
            // Mask the sign bit, since Math.abs(Long.MIN_VALUE) is still negative.
            positions[i] = (mix(start + i * step) & Long.MAX_VALUE) % m;
        }
        return positions;
    }

    /** Sets the item's bits. True if any changed: the item is certainly new. */
    boolean add(String item) {
        boolean changed = false;
        for (long position : positions(item)) {
            int index = (int) (position / 64); // divide first, cast second
            long mask = 1L << (position % 64); // 1L: an int has only 32 bits to shift
            changed |= (words[index] & mask) == 0;
            words[index] |= mask; // |= keeps the word's other bits
        }
        return changed;
    }

    /** False if the item was certainly never added. */
    boolean mightContain(String item) {
        for (long position : positions(item)) {
            if ((words[(int) (position / 64)] & (1L << (position % 64))) == 0) {
                return false;
            }
        }
        return true;
    }

    private double fill() {
        return (double) Arrays.stream(words).map(Long::bitCount).sum() / m;
    }

    /** The chance that all k bits of an item never added are set. */
    double estimatedRate() {
        return Math.pow(fill(), k);
    }

    /** How many distinct items would leave this many bits set; NaN once all are. */
    double estimatedCount() {
        double fill = fill();
        return fill < 1 ? -Math.log1p(-fill) * m / k : Double.NaN;
    }

    /** The bits, after m and k: without those two they cannot be read. */
    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES * (1 + words.length) + Integer.BYTES);
        out.putLong(m).putInt(k).asLongBuffer().put(words);
        return out.array();
    }

    /** The filter that toBytes wrote. */
    static BloomFilter fromBytes(byte[] data) {
        return new BloomFilter(ByteBuffer.wrap(data));
    }

    // The line loop: one reply for each line of standard input.
    // Print your own messages to standard error.

    public static void main(String[] args) throws IOException {
        // Name the charset, so that the locale cannot garble an item.
        try (var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
                var out = new PrintWriter(System.out)) {
            BloomFilter filter = null;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                String[] parts = line.split(" ", 2);
                String rest = parts.length > 1 ? parts[1] : "";
                switch (parts[0]) {
                    case "new" -> {
                        String[] size = rest.split(" ");
                        long n = Long.parseLong(size[0]);
                        filter = new BloomFilter(n, Double.parseDouble(size[1]));
                        out.println("ok");
                    }
                    case "add" -> out.println(filter.add(rest) ? "new" : "seen");
                    case "query" -> out.println(filter.mightContain(rest) ? "maybe" : "no");
                    case "stats" -> {
                        try {
                            out.println(filter.estimatedRate() + " " + filter.estimatedCount());
                        } catch (UnsupportedOperationException notWritten) {
                            out.println("skip");
                        }
                    }
                    case "reload" -> {
                        try {
                            filter = fromBytes(filter.toBytes());
                            out.println("ok");
                        } catch (UnsupportedOperationException notWritten) {
                            out.println("skip");
                        }
                    }
                    case "save" -> {
                        Files.write(Path.of(rest), filter.toBytes());
                        out.println("ok");
                    }
                    case "load" -> {
                        filter = fromBytes(Files.readAllBytes(Path.of(rest)));
                        out.println("ok");
                    }
                    default -> throw new IllegalArgumentException("unknown command: " + parts[0]);
                }
            }
        }
    }
}
