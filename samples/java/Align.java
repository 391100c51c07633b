import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Scores all pairs of some DNA sequences by local alignment, in two rows that are reused. Usage: Align [SEQUENCES] */
public final class Align {
    private static final int LONGEST = 400;
    private static final int GAP = 2;

    private final int[] above = new int[LONGEST + 1];
    private final int[] row = new int[LONGEST + 1];

    private int score(String one, String other) {
        Arrays.fill(above, 0);
        int best = 0;
        for (int i = 0; i < one.length(); i++) {
            row[0] = 0;
            for (int j = 1; j <= other.length(); j++) {
                int diagonal = above[j - 1] + (one.charAt(i) == other.charAt(j - 1) ? 2 : -1);
                int cell = Math.max(Math.max(0, diagonal), Math.max(above[j], row[j - 1]) - GAP);
                row[j] = cell;
                best = Math.max(best, cell);
            }
            System.arraycopy(row, 0, above, 0, other.length() + 1);
        }
        return best;
    }

    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 32;
        Random random = new Random(11);
        List<String> sequences = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            StringBuilder bases = new StringBuilder();
            for (int left = LONGEST - random.nextInt(100); left > 0; left--) {
                bases.append("ACGT".charAt(random.nextInt(4)));
            }
            sequences.add(bases.toString());
        }
        Align aligner = new Align();
        long total = 0;
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < i; j++) {
                total += aligner.score(sequences.get(i), sequences.get(j));
            }
        }
        System.out.println("total score " + total);
    }
}
