/** Loops that are counted, however they are written, and some that are not. The expectations are model-labelled. */
public class LoopForms {
    static final class Link {
        int value;
        Link next;
    }

    public static void main(String[] args) {
        int[] a = new int[30];
        int i = 0;
        while (i < a.length) { // expect: doall
            a[i] = i;
            i++;
        }
        int j = 0;
        do { // expect: doall
            a[j] *= 2;
            j++;
        } while (j < 20);
        for (long k = 0; k < 30 && k < a.length; k++) { // expect: doall
            a[(int) k]++;
        }
        Link head = null;
        for (int value : a) { // expect: blocked raw(head)
            Link link = new Link();
            link.value = value;
            link.next = head;
            head = link;
        }
        for (Link link = head; link != null; link = link.next) { // expect: blocked
            link.value++;
        }
        int n = 30;
        for (int m = 0; m < n; m++) { // expect: blocked
            if (a[m] % 5 == 0) {
                n--;
            }
        }
        int x = 27;
        while (true) { // expect: blocked
            if (x == 1) {
                break;
            }
            x = x % 2 == 0 ? x / 2 : 3 * x + 1;
        }
        System.out.println(head.value + " " + n);
    }
}
