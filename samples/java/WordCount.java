import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Counts the words of made-up documents, and finds the one most like the first. Usage: WordCount [DOCUMENTS] */
public final class WordCount {
    private static final String[] SYLLABLES = {"an", "Bel", "cor", "du", "es", "fi", "gal", "ho", "in", "ju", "Ka", "lo"};

    private static String document(long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int word = 0; word < 1000; word++) {
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                text.append(SYLLABLES[random.nextInt(SYLLABLES.length)]);
            }
            text.append(' ');
        }
        return text.toString();
    }

    private static Map<String, Integer> count(String document) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : document.split(" ")) {
            counts.merge(word.toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        return counts;
    }

    private static long overlap(Map<String, Integer> one, Map<String, Integer> other) {
        long sum = 0;
        for (Map.Entry<String, Integer> entry : one.entrySet()) {
            sum += (long) entry.getValue() * other.getOrDefault(entry.getKey(), 0);
        }
        return sum;
    }

    public static void main(String[] args) {
        int documents = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
        List<Map<String, Integer>> counts = new ArrayList<>();
        for (int i = 0; i < documents; i++) {
            Map<String, Integer> own = count(document(i));
            counts.add(own);
        }
        long likest = 0;
        for (int i = 1; i < counts.size(); i++) {
            likest = Math.max(likest, overlap(counts.get(0), counts.get(i)));
        }
        Map<String, Integer> total = new HashMap<>();
        for (Map<String, Integer> own : counts) {
            own.forEach((word, times) -> total.merge(word, times, Integer::sum));
        }
        List<String> words = new ArrayList<>(total.keySet());
        words.sort(Comparator.comparing(total::get).reversed().thenComparing(Object::toString));
        System.out.println(words.size() + " words, most often " + words.subList(0, 3) + ", overlap " + likest);
    }
}
