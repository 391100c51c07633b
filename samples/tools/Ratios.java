import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;

/** Turns the benchmark's lines "PROGRAM BUILD CPU_SECONDS KILOBYTES WALL_SECONDS" into its table. */
final class Ratios {
    private record Cost(double cpu, double wall, double memory) {
        Cost best(Cost other) {
            return new Cost(Math.min(cpu, other.cpu), Math.min(wall, other.wall), Math.max(memory, other.memory));
        }

        Cost over(Cost plain) {
            return new Cost(cpu / plain.cpu, wall / plain.wall, memory / plain.memory);
        }

        Cost timesPower(Cost other, double exponent) {
            return new Cost(
                    cpu * Math.pow(other.cpu, exponent),
                    wall * Math.pow(other.wall, exponent),
                    memory * Math.pow(other.memory, exponent));
        }

        String asRatios() {
            return " | %6.1fx %6.1fx %6.1fx".formatted(cpu, wall, memory);
        }
    }

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        Map<String, Map<String, Cost>> builds = new LinkedHashMap<>();
        for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
            String program = in.next();
            Map<String, Cost> build = builds.computeIfAbsent(in.next(), name -> new LinkedHashMap<>());
            double cpu = in.nextDouble();
            double megabytes = in.nextDouble() / 1024;
            build.merge(program, new Cost(cpu, in.nextDouble(), megabytes), Cost::best);
        }
        Map<String, Cost> plain = builds.remove("plain");
        printHead(List.copyOf(builds.keySet()));
        plain.forEach((program, cost) -> {
            System.out.printf("%-14s %6.3f %6.1f", program, cost.cpu(), cost.memory());
            builds.values().forEach(build -> System.out.print(build.get(program).over(cost).asRatios()));
            System.out.println();
        });
        System.out.printf("%-28s", "geometric mean");
        builds.values().forEach(build -> System.out.print(mean(build, plain).asRatios()));
        System.out.println();
    }

    private static void printHead(List<String> builds) {
        System.out.printf("%28s", "plain");
        builds.forEach(build -> System.out.printf(" | %23s", build));
        System.out.printf("%n%-14s %6s %6s", "program", "CPU s", "MB");
        System.out.println(" |     CPU    wall  memory".repeat(builds.size()));
    }

    private static Cost mean(Map<String, Cost> build, Map<String, Cost> plain) {
        Cost mean = new Cost(1, 1, 1);
        for (String program : plain.keySet()) {
            mean = mean.timesPower(build.get(program).over(plain.get(program)), 1.0 / plain.size());
        }
        return mean;
    }
}
