package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A damaged profile gets one line that names the file: never a hang, a stack trace or another report. */
class DamagedProfileTest {
    private static final int VERSION_OFFSET = 8;

    private final Random random = new Random(31);
    private Workspace workspace;
    private List<Path> files;

    @BeforeEach
    void makeProfile(@TempDir Path root) throws IOException {
        workspace = new Workspace(root).copy(Path.of("src/test/resources/process/forks.c"));
        workspace.runPlainAndTraced("-O2", "forks.c");
        try (Stream<Path> all = Files.walk(workspace.path(".advise"))) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @Test
    void randomDamageIsRefused() throws IOException {
        for (int i = 0; i < 300; i++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, damage(whole));
            assertRefused(workspace.advise("report"), file);
            Files.write(file, whole);
        }
    }

    /** With the checksum made to fit, the damage may amount to another run, but cannot get past the reader. */
    @Test
    void numbersOutOfRangeAreRefusedEvenWithTheRightChecksum() throws IOException {
        Path file = files.get(0);
        byte[] whole = Files.readAllBytes(file);
        int refused = 0;
        for (int i = 0; i < 300; i++) {
            Files.write(file, sealed(damage(whole)));
            Result result = workspace.advise("report", "--format", "json");
            if (result.status() != 0) {
                assertThat(result.err()).hasLineCount(1).containsPattern("damaged|missing|newer advise");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void aMissingUnitIsNamed() throws IOException {
        Path unit = files.get(files.size() - 1);
        Files.delete(unit);

        assertRefused(workspace.advise("report"), unit);
    }

    @Test
    void aLaterFormatIsNamed() throws IOException {
        byte[] run = Files.readAllBytes(files.get(0));
        run[VERSION_OFFSET]++;
        Files.write(files.get(0), sealed(run));

        assertThat(workspace.advise("report").err()).contains("needs a newer advise");
    }

    private static void assertRefused(Result result, Path file) {
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(file.getFileName().toString());
    }

    private byte[] damage(byte[] whole) {
        int at = random.nextInt(whole.length);
        byte[] huge = {-1, -1, -1, -1, -1, -1, -1, 0x7F};
        return switch (random.nextInt(4)) {
            case 0 -> Arrays.copyOf(whole, at);
            case 1 -> splice(whole, at, new byte[] {(byte) (whole[at] ^ (1 << random.nextInt(8)))});
            case 2 -> splice(whole, at, Arrays.copyOfRange(huge, random.nextInt(6), huge.length));
            default -> splice(whole, at, new byte[0]);
        };
    }

    private static byte[] splice(byte[] whole, int at, byte[] replacement) {
        return ByteBuffer.allocate(whole.length - 1 + replacement.length)
                .put(whole, 0, at)
                .put(replacement)
                .put(whole, at + 1, whole.length - at - 1)
                .array();
    }

    private static byte[] sealed(byte[] run) {
        int end = run.length - Integer.BYTES;
        if (end > 0) {
            var checksum = new CRC32();
            checksum.update(run, 0, end);
            ByteBuffer.wrap(run).order(ByteOrder.LITTLE_ENDIAN).putInt(end, (int) checksum.getValue());
        }
        return run;
    }
}
