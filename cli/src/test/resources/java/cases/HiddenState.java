import java.math.BigInteger;
import java.text.DecimalFormat;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builders, generators, atomics and formats of the JDK. The expectations are model-labelled. */
public class HiddenState {
    public static void main(String[] args) {
        int[] out = new int[20];
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 20; i++) { // expect: blocked raw(text)
            text.append(i).append(',');
        }
        for (int i = 0; i < 20; i++) { // expect: doall
            out[i] = text.charAt(i) + String.format("%d%s", i, "x").length() + BigInteger.TEN.pow(i).bitLength();
        }
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) { // expect: blocked raw(random)
            out[i] += random.nextInt(9);
        }
        for (int i = 0; i < 20; i++) { // expect: doall
            out[i] += new Random(i).nextInt(9);
        }
        for (int i = 0; i < 20; i++) { // expect: blocked
            out[i] += (int) Math.random();
        }
        AtomicInteger tickets = new AtomicInteger();
        for (int i = 0; i < 20; i++) { // expect: blocked raw(tickets)
            out[i] += tickets.getAndIncrement();
        }
        BitSet bits = new BitSet();
        IntSummaryStatistics summary = new IntSummaryStatistics();
        for (int i = 0; i < 20; i++) { // expect: blocked raw(bits) raw(summary)
            bits.set(i * 2);
            summary.accept(i);
        }
        DecimalFormat format = new DecimalFormat("000");
        for (int i = 0; i < 20; i++) { // expect: blocked raw(format)
            out[i] += format.format(i).length();
        }
        Pattern digits = Pattern.compile("\\d+");
        for (int i = 0; i < 20; i++) { // expect: doall
            out[i] += digits.matcher("a" + i).find() ? 1 : 0;
        }
        Matcher numbers = digits.matcher(text.toString());
        for (int i = 0; i < 20; i++) { // expect: blocked raw(numbers)
            out[i] += numbers.find() ? numbers.end() : 0;
        }
        System.out.println(java.util.Arrays.toString(out) + bits + summary.getSum());
    }
}
