/** Updates that only look like reductions. The expectations are model-labelled. */
public class FakeReductions {
    public static void main(String[] args) {
        int[] a = new int[40];
        int running = 0;
        for (int i = 0; i < a.length; i++) { // expect: blocked raw(running)
            running += i;
            a[i] = running;
        }
        int hash = 1;
        for (int value : a) { // expect: blocked raw(hash)
            hash = 31 * hash + value;
        }
        int truncated = 0;
        for (int value : a) { // expect: blocked raw(truncated)
            truncated += value * -0.3 + 50;
        }
        int flipped = 0;
        for (int value : a) { // expect: blocked raw(flipped)
            flipped = value - flipped;
        }
        int next = 0;
        int[] kept = new int[40];
        for (int value : a) { // expect: blocked raw(next)
            if (value % 2 == 0) {
                kept[next++] = value;
            }
        }
        int shifted = -1;
        for (int value : a) { // expect: blocked raw(shifted)
            shifted = (shifted >>> 1) ^ value;
        }
        String text = "";
        for (int i = 0; i < 5; i++) { // expect: blocked raw(text)
            text += i;
        }
        System.out.println(hash + " " + truncated + " " + flipped + " " + kept[3] + " " + shifted + text);
    }
}
