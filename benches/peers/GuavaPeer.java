import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Takes a rate, a file of items to add and a file of others. For each line on standard input,
 * times adds, hits and misses on a new filter, and prints the nanoseconds and count of each.
 */
final class GuavaPeer {
  private static final int SLICES = 100;

  private GuavaPeer() {}

  public static void main(String[] args) throws IOException {
    double rate = Double.parseDouble(args[0]);
    byte[][] members = read(args[1]);
    byte[][] others = read(args[2]);
    while (System.in.read() != -1) {
      BloomFilter<byte[]> filter =
          BloomFilter.create(Funnels.byteArrayFunnel(), members.length, rate);
      time(members, slice -> add(filter, slice));
      time(members, slice -> query(filter, slice));
      time(others, slice -> query(filter, slice));
    }
  }

  /** Items are encoded beforehand, as they are for every other contender. */
  private static byte[][] read(String path) throws IOException {
    try (Stream<String> lines = Files.lines(Path.of(path))) {
      return lines.map(line -> line.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    }
  }

  private static int add(BloomFilter<byte[]> filter, byte[][] items) {
    int changed = 0;
    for (byte[] item : items) {
      changed += filter.put(item) ? 1 : 0;
    }
    return changed;
  }

  private static int query(BloomFilter<byte[]> filter, byte[][] items) {
    int maybes = 0;
    for (byte[] item : items) {
      maybes += filter.mightContain(item) ? 1 : 0;
    }
    return maybes;
  }

  /** Goes by the median slice, which other programs are unlikely to interrupt. */
  private static void time(byte[][] items, ToIntFunction<byte[][]> work) {
    int length = items.length / SLICES;
    long[] nanos = new long[SLICES];
    int count = 0;
    for (int i = 0; i < SLICES; i++) {
      byte[][] slice = Arrays.copyOfRange(items, i * length, (i + 1) * length);
      long start = System.nanoTime();
      count += work.applyAsInt(slice);
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    System.out.println(nanos[SLICES / 2] * SLICES + " " + count);
  }
}
