import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Scanner;

/** Streams that lead out of the process, and streams that stay in memory. The expectations are model-labelled. */
public class InputOutput {
    public static void main(String[] args) throws IOException {
        int[] out = new int[4];
        for (int i = 0; i < 4; i++) { // expect: blocked
            System.out.println(i);
        }
        Scanner words = new Scanner("3 1 4 1");
        for (int i = 0; i < 4; i++) { // expect: blocked raw(words)
            out[i] = words.nextInt();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < 4; i++) { // expect: blocked
            new DataOutputStream(bytes).writeInt(i);
        }
        for (int i = 0; i < 4; i++) { // expect: doall
            StringWriter text = new StringWriter();
            try (PrintWriter writer = new PrintWriter(text)) {
                writer.printf("%d items", out[i]);
            }
            out[i] = text.toString().length();
        }
        System.out.println(out[3] + " " + bytes.size());
    }
}
