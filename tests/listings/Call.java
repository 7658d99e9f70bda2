import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Calls the Java listings for main.rs, which describes the lines read and written. */
class Call {
    public static void main(String[] args) {
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        input.lines().map(line -> line.split("\t", -1)).forEach(fields -> {
            String name = fields[0];
            int k = Integer.parseInt(fields[1]);
            int m = fields[2].length();
            var bits = new BigInteger(fields[2], 2);
            System.out.println(switch (name.split("-")[0]) {
                case "mask" -> mask(name, m, bits, fields[3]);
                case "positions", "words" -> words(name, m, k, bits, fields[3]);
                default -> small(name, m, bits, fields[3]);
            });
        });
    }

    static String small(String name, int m, BigInteger bits, String item) {
        var filter = name.equals("query-any") ? new SmallFilter.AnyBit(m) : new SmallFilter(m);
        for (int at = 0; at < m; at++) {
            filter.bits[at] = (byte) (bits.testBit(at) ? 1 : 0);
        }
        Object result = "";
        switch (name) {
            case "add" -> filter.add(item);
            case "remove" -> filter.remove(item);
            default -> result = filter.mightContain(item);
        }
        return reply(m, at -> filter.bits[at] == 1, result);
    }

    static String mask(String name, int m, BigInteger bits, String item) {
        var filter = name.endsWith("any") ? new MaskFilter.AnyOverlap(m) : new MaskFilter(m);
        filter.bits = bits.longValue();
        Object result = "";
        switch (name) {
            case "mask" -> result = filter.mask(item);
            case "mask-add" -> filter.add(item);
            default -> result = filter.mightContain(item);
        }
        return reply(m, at -> (filter.bits >> at & 1) == 1, result);
    }

    static String words(String name, int m, int k, BigInteger bits, String item) {
        var filter = switch (name) {
            case "positions-same" -> new WordFilter.SameStep(m, k);
            case "words-add-overwrite" -> new WordFilter.Overwrite(m, k);
            default -> new WordFilter(m, k);
        };
        Arrays.setAll(filter.words, word -> bits.shiftRight(64 * word).longValue());
        Object result = "";
        switch (name) {
            case "positions", "positions-same" -> result = Arrays.toString(filter.positions(item));
            case "words-query" -> result = filter.mightContain(item);
            default -> filter.add(item);
        }
        return reply(m, at -> (filter.words[at / 64] >> at % 64 & 1) == 1, result);
    }

    static String reply(int m, IntPredicate isSet, Object result) {
        var reply = new StringBuilder();
        for (int at = m - 1; at >= 0; at--) {
            reply.append(isSet.test(at) ? '1' : '0');
        }
        return reply + " " + result;
    }
}
