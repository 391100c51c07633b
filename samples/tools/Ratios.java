import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;

/** Turns the benchmark's lines "SAMPLE plain|traced SECONDS KILOBYTES" into its table. */
final class Ratios {
    private record Run(double seconds, double megabytes) {
        Run faster(Run other) {
            return seconds <= other.seconds ? this : other;
        }
    }

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        Map<String, Run> plain = new LinkedHashMap<>();
        Map<String, Run> traced = new LinkedHashMap<>();
        for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
            String sample = in.next();
            Map<String, Run> build = in.next().equals("plain") ? plain : traced;
            build.merge(sample, new Run(in.nextDouble(), in.nextDouble() / 1024), Run::faster);
        }
        print(plain, traced);
    }

    private static void print(Map<String, Run> plain, Map<String, Run> traced) {
        System.out.println("sample           plain s  traced s  slowdown  plain MB  traced MB    memory");
        double slowdowns = 1;
        double growths = 1;
        for (String sample : plain.keySet()) {
            Run before = plain.get(sample);
            Run after = traced.get(sample);
            double slowdown = after.seconds() / before.seconds();
            double growth = after.megabytes() / before.megabytes();
            System.out.printf(
                    "%-14s %9.3f %9.3f %8.1fx %9.1f %10.1f %8.1fx%n",
                    sample, before.seconds(), after.seconds(), slowdown, before.megabytes(), after.megabytes(), growth);
            slowdowns *= slowdown;
            growths *= growth;
        }
        double root = 1.0 / plain.size();
        System.out.printf(
                "%-34s %8.1fx %29.1fx%n", "geometric mean", Math.pow(slowdowns, root), Math.pow(growths, root));
    }
}
