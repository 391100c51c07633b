package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends ProjectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    frobnicate                       | 2 | no command 'frobnicate'
                    report --fast                    | 2 | no option --fast
                    report --format                  | 2 | --format needs a value
                    report --format yaml             | 2 | no format 'yaml'
                    report --threshold NaN           | 2 | percentage
                    report --threshold 101           | 2 | percentage
                    report --threshold=-1            | 2 | percentage
                    report                           | 1 | .advise
                    report empty                     | 1 | empty
                    report main.c                    | 1 | main.c
                    run                              | 2 | name the C files
                    run -c main.c                    | 2 | no program
                    instrument main.c --exclude      | 2 | needs a glob
                    instrument main.c --exclude [a   | 2 | not a valid glob
                    instrument -p gone.json          | 1 | gone.json: No such file
                    instrument @self.rsp             | 1 | include each other
                    instrument @latin1.rsp           | 1 | not UTF-8
                    instrument caf\uFFFD.c           | 1 | must be UTF-8
                    """)
    void getsOneLine(String command, int status, String cause) throws IOException {
        Files.createDirectory(work.path("empty"));
        work.write("self.rsp", "@self.rsp");
        Files.write(work.path("latin1.rsp"), new byte[] {'c', 'a', 'f', (byte) 0xe9});
        Result result = work.advise(command.split(" "));
        result.saidOnly(status, cause);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aMissingCompilerIsNamed() throws IOException {
        work.set("ADVISE_CC", "no-such-cc").instrument("main.c").saidOnly(1, "cannot find the C compiler 'no-such-cc'");
    }

    @Test
    void aCacheThatOthersCanWriteIsRefused() throws IOException {
        work.unset("XDG_CACHE_HOME").set("HOME", work.path("gone").toString());
        work.instrument("-c", "mix.c").quiet();
        assertThat(work.path("gone")).doesNotExist();

        String user = work.run("id", "-u").out().strip();
        Files.setPosixFilePermissions(
                work.temporaryDirectory().resolve("advise-cache-" + user),
                PosixFilePermissions.fromString("rwxrwxrwx"));
        work.instrument("-c", "mix.c").saidOnly(1, "not a private folder");
    }

    @Test
    void helpGoesToStandardOutputOnlyWhenAskedFor() throws IOException {
        String help = work.advise("help").quiet().out();
        assertThat(help).contains("advise run");
        assertThat(work.advise("--help")).isEqualTo(new Result(0, help, ""));
        assertThat(work.advise()).isEqualTo(new Result(2, "", help));
    }
}
