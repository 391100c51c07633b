/** Reductions on fields, statics and histograms, also in callees. The expectations are model-labelled. */
public class MemoryReductions {
    static long total;
    static int ticket;
    double weight;

    static void add(int value) {
        total += value;
    }

    static int draw() {
        return ticket++;
    }

    void weigh(int[] values) {
        for (int value : values) { // expect: reduction reduce(+:weight)
            weight += value * 0.5;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[60];
        for (int i = 0; i < a.length; i++) { // expect: blocked raw(ticket)
            a[i] = draw() * 7 % 11;
        }
        int[] histogram = new int[11];
        for (int i = 0; i < a.length; i++) { // expect: reduction reduce(+:histogram)
            histogram[a[i]]++;
        }
        for (int i = 0; i < a.length; i++) { // expect: reduction reduce(+:total)
            add(a[i]);
        }
        int[] ranks = new int[60];
        for (int i = 0; i < a.length; i++) { // expect: blocked raw(histogram)
            ranks[i] = histogram[a[i]]--;
        }
        MemoryReductions scale = new MemoryReductions();
        scale.weigh(a);
        System.out.println(total + " " + ranks[59] + " " + scale.weight);
    }
}
