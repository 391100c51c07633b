package advise.cli;

import static advise.cli.MixProject.assertFullyTraced;
import static advise.cli.MixProject.assertOnlyMainTraced;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilationDatabaseTest extends ProjectTest {
    @BeforeEach
    void writeDatabase() throws IOException {
        work.write("build/compile_commands.json", """
                \uFEFF[{"directory": "%s", "file": "main.c", "command": "gcc '-DUNUSED=a b' -c main.c"},
                 {"directory": ".", "file": "../mix.c", "arguments": ["gcc", "-c", "../mix.c", "-o", "static/mix.o"]},
                 {"directory": ".", "file": "../mix.c", "command": "gcc -fPIC -c ../mix.c -o shared/mix.o"}]
                """.formatted(work.path("")));
    }

    @Test
    void rebuildsTheProjectsObjects() throws IOException {
        work.instrument("-p", "build/compile_commands.json").saidOnly(0, "link them");
        work.instrument("main.o", "build/static/mix.o").quiet();
        assertFullyTraced(work, "./a.out");
    }

    @Test
    void linksAProgramAndLeavesTheProjectsObjectsAlone() throws IOException {
        work.instrument("-p", "build", "--exclude=mix.c", "-o", "prog", "-lm").quiet();
        assertOnlyMainTraced(work, "./prog");
        assertThat(work.path("main.o")).doesNotExist();
    }

    @Test
    void passesOnACompileError() throws IOException {
        work.write("mix.c", "int broken = ;\n");
        Result result = work.instrument("-p", "build", "-o", "prog");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("mix.c:1:14: error");
        assertThat(work.path("prog")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ''                                                         | no list of compiler commands
                    []                                                         | no list of compiler commands
                    [{"file":                                                  | not valid JSON
                    [null]                                                     | entry 1 needs
                    [{"directory": "gone", "file": "a.c", "command": "gcc"}]   | does not exist
                    [{"directory": ".", "file": "a.c", "command": "kcc a.c"}]  | cannot find 'kcc'
                    """)
    void refusesABadDatabase(String text, String cause) throws IOException {
        work.write("bad.json", text);
        work.instrument("-p", "bad.json").saidOnly(1, cause);
    }
}
