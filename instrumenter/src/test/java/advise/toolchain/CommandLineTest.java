package advise.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import advise.toolchain.Argument.Input;
import advise.toolchain.CommandLine.Goal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private static CommandLine parse(String text) {
        return CommandLine.parse(Quoting.SHELL.split(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a.c                       | LINK
                    a.o -o p                  | LINK
                    -o p -L. -lmain           | LINK
                    -o p -Wl,libmain.a        | LINK
                    -v a.c                    | LINK
                    -c a.c -MD -MF a.d        | OBJECTS
                    -Xlinker -E -c a.c        | OBJECTS
                    -c a.c -E                 | NO_CODE
                    -MM a.c                   | NO_CODE
                    -S a.c                    | NO_CODE
                    -v                        | NO_CODE
                    -Wl,--version             | NO_CODE
                    -print-file-name=libm.so  | NO_CODE
                    all.h -o all.h.gch        | NO_CODE
                    a.c -o                    | NO_CODE
                    """)
    void findsTheLastStep(String text, Goal goal) {
        assertThat(parse(text).goal()).isEqualTo(goal);
    }

    @Test
    void valuesOfOptionsAreNoInputs() {
        CommandLine line = parse("-include x.c -MT y.c -D z.c --param n=1 -Xlinker w.c -isystem v.c a.c -o u.c");
        assertThat(line.inputs()).extracting(Input::path).containsExactly("a.c");
    }

    @Test
    void languageHoldsUntilTheNextOne() {
        CommandLine line = parse("a.c -x c b.txt - -xc++ c.c -x none d.i e.S f.o dir.c/g");
        assertThat(line.inputs())
                .filteredOn(Input::isC)
                .extracting(Input::path)
                .containsExactly("a.c", "b.txt", "-", "d.i");
        assertThat(line.sources()).hasSize(6);
        assertThat(CommandLine.parse(line.words())).isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource({"-o p", "-op", "--output=p", "--output p", "-o q -o p"})
    void findsTheOutput(String text) {
        assertThat(parse(text).output()).contains("p");
    }

    @Test
    void ourStepsGetNoOptionThatWritesAFileOrFailsOnAWarning() {
        CommandLine line = parse(
                "-O2 -MMD -MP -MF a.d -MTx -Wp,-MD,b.d -Werror -pedantic-errors -save-temps -DA -g3 -fnew -lm a.c");
        assertThat(line.options(OptionKind.PREPROCESSOR, OptionKind.OTHER)).containsExactly("-O2", "-DA", "-fnew");
    }
}
