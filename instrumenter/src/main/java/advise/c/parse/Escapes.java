package advise.c.parse;

import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Decodes the text between the quotes of a string or character literal, given as one char for each byte. */
final class Escapes {
    private static final String LETTERS = "abefnrtvE";
    private static final String CONTROLS = "\007\b\033\f\n\r\t\013\033";

    private final String text;
    private final boolean wide;
    private final IntStream.Builder elements = IntStream.builder();
    private int position;

    private Escapes(String text, boolean wide) {
        this.text = text;
        this.wide = wide;
    }

    /** The bytes of a narrow literal, one char each. */
    static String narrow(String body) {
        if (body.indexOf('\\') < 0) {
            return body;
        }
        int[] bytes = new Escapes(body, false).decode().map(each -> each & 0xFF).toArray();
        return new String(bytes, 0, bytes.length);
    }

    /** The code points of a wide literal. */
    static int[] wide(String body) {
        String decoded = new String(body.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return new Escapes(decoded, true).decode().toArray();
    }

    private IntStream decode() {
        while (position < text.length()) {
            int next = text.codePointAt(position);
            position += Character.charCount(next);
            if (next == '\\' && position < text.length()) {
                escape();
            } else {
                elements.add(next);
            }
        }
        return elements.build();
    }

    private void escape() {
        if (Character.digit(text.charAt(position), 8) >= 0) {
            elements.add(digits(8, 3));
            return;
        }
        char letter = text.charAt(position++);
        switch (letter) {
            case 'x' -> elements.add(digits(16, Integer.MAX_VALUE));
            case 'u' -> universal(digits(16, 4));
            case 'U' -> universal(digits(16, 8));
            default -> elements.add(LETTERS.indexOf(letter) < 0 ? letter : CONTROLS.charAt(LETTERS.indexOf(letter)));
        }
    }

    private void universal(int codePoint) {
        if (wide || !Character.isValidCodePoint(codePoint)) {
            elements.add(codePoint);
            return;
        }
        for (byte each : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) {
            elements.add(each);
        }
    }

    private int digits(int radix, int most) {
        int value = 0;
        for (int count = 0; count < most && position < text.length(); count++) {
            int digit = Character.digit(text.charAt(position), radix);
            if (digit < 0) {
                break;
            }
            value = value * radix + digit;
            position++;
        }
        return value;
    }
}
