/** A Bloom filter that is one integer. */
class MaskFilter {
    final int m;
    long bits;

    MaskFilter(int m) {
        this.m = m;
    }

    int[] positions(String item) {
        return SmallFilter.positions(item, m);
    }

    // listing: mask
    long mask(String item) {
        long mask = 0;
        for (int i : positions(item)) {
            mask |= 1L << i;
        }
        return mask;
    }

    // listing: mask-add
    void add(String item) {
        long mask = mask(item);
        bits |= mask;
    }

    // listing: mask-query
    boolean mightContain(String item) {
        long mask = mask(item);
        long both = bits & mask;
        return both == mask;
    }

    /** Broken on purpose: one bit in common satisfies it. */
    static class AnyOverlap extends MaskFilter {
        AnyOverlap(int m) {
            super(m);
        }

        @Override
        // listing: mask-query-any
        boolean mightContain(String item) {
            long mask = mask(item);
            long both = bits & mask;
            return both != 0;
        }
    }
}
