import java.util.Arrays;

/** Work arrays and builders that each iteration fills before it reads them. The expectations are model-labelled. */
public class Scratch {
    static int[] buffer = new int[8];

    static int work(int seed) {
        for (int j = 0; j < buffer.length; j++) {
            buffer[j] = seed * j;
        }
        return buffer[seed % 8];
    }

    public static void main(String[] args) {
        int[] out = new int[20];
        for (int i = 0; i < out.length; i++) { // expect: doall private(buffer)
            out[i] = work(i);
        }
        int[] counts = new int[4];
        for (int i = 0; i < out.length; i++) { // expect: doall private(counts)
            Arrays.fill(counts, 0);
            counts[i % 4] = i;
            out[i] += counts[1];
        }
        int[] stale = new int[4];
        for (int i = 0; i < out.length; i++) { // expect: blocked raw(stale)
            stale[i % 4] = i;
            out[i] += stale[1];
        }
        for (int i = 0; i < out.length; i++) { // expect: doall
            int[] own = {i, 2, 3};
            own[1] += own[0];
            out[i] += own[1];
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < out.length; i++) { // expect: doall private(text)
            text.setLength(0);
            text.append("item ").append(i);
            out[i] += text.length();
        }
        System.out.println(Arrays.toString(out));
    }
}
