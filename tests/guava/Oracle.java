import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnel;
import com.google.common.hash.Funnels;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * The real Guava, driven by the tests. Items are the lines of the file {@code items}.
 *
 * <p>{@code FUNNEL write N P} adds them to a new filter and writes it to the file {@code
 * filter}. {@code FUNNEL query} reads that file and prints 1 or 0 for each.
 */
final class Oracle {
  private static final Path FILTER = Path.of("filter");

  private Oracle() {}

  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "long" -> Oracle.<Long>run(Funnels.longFunnel(), Long::valueOf, args);
      case "int" -> Oracle.<Integer>run(Funnels.integerFunnel(), Integer::valueOf, args);
      case "utf16" -> Oracle.<String>run(Funnels.unencodedCharsFunnel(), line -> line, args);
      case "text" ->
          Oracle.<String>run(Funnels.stringFunnel(StandardCharsets.UTF_8), line -> line, args);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static <T> void run(Funnel<? super T> funnel, Function<String, T> parse, String[] args)
      throws IOException {
    List<T> items = Files.readAllLines(Path.of("items")).stream().map(parse).toList();
    if (args[1].equals("write")) {
      BloomFilter<T> filter =
          BloomFilter.create(funnel, Long.parseLong(args[2]), Double.parseDouble(args[3]));
      items.forEach(filter::put);
      try (OutputStream out = Files.newOutputStream(FILTER)) {
        filter.writeTo(out);
      }
    } else {
      try (InputStream in = Files.newInputStream(FILTER)) {
        BloomFilter<T> filter = BloomFilter.readFrom(in, funnel);
        StringBuilder answers = new StringBuilder();
        items.forEach(item -> answers.append(filter.mightContain(item) ? '1' : '0'));
        System.out.print(answers);
      }
    }
  }
}
