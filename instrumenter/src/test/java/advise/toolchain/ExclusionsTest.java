package advise.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExclusionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    lex.c            | /p             | src/lex.c          | true
                    lex.c            | /p             | src/flex.c         | false
                    *_gen.c          | /p/build       | ../src/a_gen.c     | true
                    {a,b}.c          | /p             | b.c                | true
                    vendor           | /p             | vendor/z/inflate.c | true
                    vendor/*         | /p             | ./vendor/z/a.c     | true
                    ./vendor/*.c     | /p/build       | /p/vendor/a.c      | true
                    vendor/*.c       | /p             | vendor/z/a.c       | false
                    **/vendor/**     | /p             | vendor/z/a.c       | true
                    vendor/          | /p/vendor      | a.c                | true
                    /p/vendor/*      | /p             | vendor/a.c         | true
                    test*            | /testing/p     | main.c             | false
                    test*            | /testing/p     | tests/main.c       | true
                    """)
    void globsMatchHoweverTheBuildNamesAFile(String glob, Path directory, String source, boolean excluded) {
        assertThat(new Exclusions(List.of(glob)).excludes(source, directory)).isEqualTo(excluded);
    }
}
