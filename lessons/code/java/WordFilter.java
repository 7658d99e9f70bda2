import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** A Bloom filter that is an array of 64-bit words, with double hashing. */
class WordFilter {
    final long m;
    final int k;
    final long[] words;

    WordFilter(long m, int k) {
        this.m = m;
        this.k = k;
        words = new long[Math.toIntExact((m + 63) / 64)];
    }

    record Hash(long h1, long h2) {}

    static Hash murmur3(String item) {
        byte[] bytes = Hashing.murmur3_128().hashString(item, UTF_8).asBytes();
        ByteBuffer halves = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        return new Hash(halves.getLong(), halves.getLong());
    }

    // listing: positions
    long[] positions(String item) {
        Hash hash = murmur3(item);
        return LongStream.range(0, k)
            .map(i -> hash.h1() + i * hash.h2())
            .map(total -> (total & Long.MAX_VALUE) % m)
            .toArray();
    }

    // listing: words-add
    void add(String item) {
        for (long position : positions(item)) {
            int word = (int) (position / 64);
            long bit = position % 64;
            words[word] |= 1L << bit;
        }
    }

    // listing: words-query
    boolean mightContain(String item) {
        for (long position : positions(item)) {
            long word = words[(int) (position / 64)];
            if (((word >> (position % 64)) & 1) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Broken on purpose: all k positions are the same. */
    static class SameStep extends WordFilter {
        SameStep(long m, int k) {
            super(m, k);
        }

        @Override
        // listing: positions-same
        long[] positions(String item) {
            Hash hash = murmur3(item);
            return LongStream.range(0, k)
                .map(i -> hash.h1() + k * hash.h2())
                .map(total -> (total & Long.MAX_VALUE) % m)
                .toArray();
        }
    }

    /** Broken on purpose: it clears the rest of each word. */
    static class Overwrite extends WordFilter {
        Overwrite(long m, int k) {
            super(m, k);
        }

        @Override
        // listing: words-add-overwrite
        void add(String item) {
            for (long position : positions(item)) {
                int word = (int) (position / 64);
                long bit = position % 64;
                words[word] = 1L << bit;
            }
        }
    }
}
