package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.TranslationUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LexerTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a+++b<<=c->d...e..f => a ++ + b <<= c -> d ... e . . f
            x<:0:><%%>!=~y => x <: 0 :> <% %> != ~ y
            0x1p-3+1e+f-1'000'+'.5.e => 0x1p-3 + 1e+f - 1'000 '+' .5.e
            u8"a\\"b"L'\\''u8 U""x => u8"a\\"b" L'\\'' u8 U"" x
            a/*/b*/c//d => a c
            L"open\\ => L " open \\
            ''/*/ => ' ' / * /
            $é\\u00e9@u => $é\\u00e9 @ u
            """)
    void theLongestTokenWins(String text, String tokens) {
        List<String> found = new ArrayList<>();
        Lexer lexer = new Lexer(text);
        while (lexer.advance()) {
            found.add(lexer.spelling());
        }

        assertThat(String.join(" ", found)).isEqualTo(tokens);
    }

    @Test
    void onlySystemPrototypesThatNothingNamesArePassedOver() {
        TranslationUnit unit = CParser.parseUsed("""
                # 1 "system.h" 1 3
                extern const char *unused(int (*)(void)) __attribute__((__pure__));
                extern int called(void);
                extern void cleaner(int *);
                extern int first(void), second(void);
                extern int variable;
                # 1 "user.c"
                extern int own(void);
                int f(void) { int n __attribute__((cleanup(cleaner))) = called(); return second(); }
                """);

        assertThat(unit.declarations().stream().flatMap(declaration -> declaration.declarators().stream()))
                .map(declarator -> declarator.symbol().name())
                .containsExactly("called", "cleaner", "first", "second", "variable", "own");
        assertThat(CParser.parseUsed("# 1 \"system.h\" 1 3\nextern int f(void) __attribute__((advise_stateless));")
                        .declarations())
                .hasSize(1);
    }
}
