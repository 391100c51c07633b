package advise.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.model.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;

/** The numbers and strings of a run file whose magic number, checksum and version hold. */
final class RunReader {
    private static final byte[] MAGIC = "ADVISRUN".getBytes(US_ASCII);
    private static final int FORMAT_VERSION = 2;
    private static final long LARGEST_FILE = 1L << 30;

    private final Path file;
    private final ByteBuffer bytes;

    private RunReader(Path file, byte[] content) {
        this.file = file;
        this.bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }

    static RunReader open(Path file) throws IOException {
        if (Files.size(file) > LARGEST_FILE) {
            throw Damage.ofRun(file, "it is larger than 1 GiB");
        }
        byte[] content = Files.readAllBytes(file);
        var reader = new RunReader(file, content);
        reader.checkEnvelope(content);
        return reader;
    }

    private void checkEnvelope(byte[] content) {
        int end = content.length - Integer.BYTES;
        require(end > MAGIC.length, "it is cut off");
        require(Arrays.equals(content, 0, MAGIC.length, MAGIC, 0, MAGIC.length), "it does not start as a run does");
        var checksum = new CRC32();
        checksum.update(content, 0, end);
        require((int) checksum.getValue() == bytes.getInt(end), "its checksum is wrong");
        bytes.limit(end).position(MAGIC.length);
        long version = number();
        if (version != FORMAT_VERSION) {
            String remedy = version > FORMAT_VERSION
                    ? "needs a newer advise"
                    : "this advise no longer reads; delete it, then build and run the program again";
            throw new Refusal(file + " has format version " + version + ", which " + remedy);
        }
    }

    void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Damage.ofRun(file, otherwise);
        }
    }

    /** All 64 bits of a number. */
    long bits() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            require(bytes.hasRemaining(), "it is cut off");
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw Damage.ofRun(file, "a number is too long");
    }

    long number() {
        long value = bits();
        require(value >= 0, "a number is too large");
        return value;
    }

    int below(int bound) {
        long value = number();
        require(value < bound, "a number is out of range");
        return (int) value;
    }

    int remaining() {
        return bytes.remaining();
    }

    /** The length of a list, each of whose items takes a byte at least. */
    int count() {
        return below(bytes.remaining());
    }

    String text() {
        byte[] text = new byte[count()];
        require(text.length <= bytes.remaining(), "it is cut off");
        bytes.get(text);
        return new String(text, UTF_8);
    }

    void end() {
        require(!bytes.hasRemaining(), "it has bytes past its end");
    }
}
