import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A Bloom filter that is an array of bits. */
class SmallFilter {
    final byte[] bits;

    SmallFilter(int m) {
        bits = new byte[m];
    }

    /** One position from each of two hash functions. */
    static int[] positions(String item, int m) {
        return new int[] {position("SHA-256", item, m), position("MD5", item, m)};
    }

    private static int position(String function, String item, int m) {
        try {
            byte[] digest = MessageDigest.getInstance(function).digest(item.getBytes(UTF_8));
            // The digest is a little-endian number, so its last byte is the highest.
            long remainder = 0;
            for (int i = digest.length - 1; i >= 0; i--) {
                remainder = (remainder * 256 + Byte.toUnsignedInt(digest[i])) % m;
            }
            return (int) remainder;
        } catch (NoSuchAlgorithmException error) {
            throw new IllegalStateException(error);
        }
    }

    int[] positions(String item) {
        return positions(item, bits.length);
    }

    // listing: add
    void add(String item) {
        for (int i : positions(item)) {
            bits[i] = 1;
        }
    }

    // listing: query
    boolean mightContain(String item) {
        for (int i : positions(item)) {
            if (bits[i] == 0) {
                return false;
            }
        }
        return true;
    }

    // listing: remove
    void remove(String item) {
        for (int i : positions(item)) {
            bits[i] = 0;
        }
    }

    /** Broken on purpose: one bit that is 1 satisfies it. */
    static class AnyBit extends SmallFilter {
        AnyBit(int m) {
            super(m);
        }

        @Override
        // listing: query-any
        boolean mightContain(String item) {
            for (int i : positions(item)) {
                if (bits[i] == 1) {
                    return true;
                }
            }
            return false;
        }
    }
}
