// Your Bloom filter. Grade it with: bloomtutor grade BloomFilter.java

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A set that may wrongly say maybe, but never wrongly says no. */
final class BloomFilter {
    /** An empty filter whose false positive rate reaches p at n items. */
    BloomFilter(long n, double p) {
        throw new UnsupportedOperationException("not implemented: choose m and k, and make m bits");
    }

    /** Sets the item's bits. True if any changed: the item is certainly new. */
    boolean add(String item) {
        throw new UnsupportedOperationException("not implemented: set the item's k bits");
    }

    /** False if the item was certainly never added. */
    boolean mightContain(String item) {
        throw new UnsupportedOperationException("not implemented: test the item's k bits");
    }

    // The rest can wait: the grader reports it as not done.

    /** The false positive rate, estimated from the fill. */
    double estimatedRate() {
        throw new UnsupportedOperationException();
    }

    /** The number of distinct items, estimated from the fill. */
    double estimatedCount() {
        throw new UnsupportedOperationException();
    }

    /** All that fromBytes needs to rebuild this filter. */
    byte[] toBytes() {
        throw new UnsupportedOperationException();
    }

    /** The filter that toBytes wrote. */
    static BloomFilter fromBytes(byte[] data) {
        throw new UnsupportedOperationException();
    }

