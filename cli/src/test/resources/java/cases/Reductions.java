/** Every operator, in the forms that javac gives it. The expectations are model-labelled. */
public class Reductions {
    public static void main(String[] args) {
        int[] a = new int[64];
        for (int i = 0; i < a.length; i++) {
            a[i] = i * 37 % 61;
        }
        long sum = 0;
        double product = 1;
        int bits = 0;
        byte small = 0;
        for (int i = 0; i < a.length; i++) { // expect: reduction reduce(+:sum) reduce(*:product) reduce(^:bits) reduce(+:small)
            sum += a[i];
            product *= 1 + a[i] / 100.0;
            bits ^= a[i];
            small += a[i];
        }
        int count = 0;
        int odd = 0;
        for (int value : a) { // expect: reduction reduce(+:count) reduce(+:odd)
            if (value > 10 && value < 50) {
                count++;
            }
            odd += value % 2 == 1 ? value : -1;
        }
        boolean any = false;
        boolean all = true;
        boolean seen = false;
        for (int i = 0; i < a.length; i++) { // expect: reduction reduce(||:any) reduce(&&:all) reduce(||:seen)
            any = any || a[i] == 7;
            all = all && a[i] < 99;
            if (a[i] % 9 == 0) {
                seen = true;
            }
        }
        System.out.println(sum + " " + product + " " + bits + " " + small + " " + count + " " + odd + any + all + seen);
    }
}
