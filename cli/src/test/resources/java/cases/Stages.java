import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A loop whose ends are ordered and whose middle is not. The expectations are model-labelled. */
public class Stages {
    static long scramble(long value) {
        for (int round = 0; round < 300; round++) {
            value = value * 6364136223846793005L + round;
        }
        return value;
    }

    public static void main(String[] args) {
        Random source = new Random(5);
        List<Long> results = new ArrayList<>();
        for (int i = 0; i < 40; i++) { // expect: pipeline raw(source) raw(results)
            long item = source.nextLong();
            long result = scramble(item);
            results.add(result);
        }
        long[] chain = new long[60];
        for (int i = 2; i < chain.length; i++) { // expect: doacross distance(2)
            long own = scramble(i);
            chain[i] = chain[i - 2] * 3 + own;
        }
        System.out.println(results.hashCode() + " " + chain[59]);
    }
}
