package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest {
    private static final String LAST = "\nT last(T n) { return (T) n; }";
    private static final List<String> WORDS = List.of(("struct s { int m : 2 ; } v = { . m = 1 } ; enum e { A } ; "
                    + "int a [ ] = { [ 1 ] = 2 } __attribute__ ( ( aligned ( 8 ) , mode ( SI ) ) ) ; "
                    + "int f ( T , n ) long T ; { for ( int T = sizeof ( int [ n ] ) ; ; ) "
                    + "out : switch ( v . m ) { case A : return f ( * a , \"s\" ) ? 'c' : 1.5 ; } }")
            .split(" ", -1));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int bad(long T) { { int n = @; } }      | bad | unsupported syntax at '@'
            int bad(T2) long T2; { ^{ }; }          | bad | unsupported syntax at '^'
            int bad(long T) { { return missing; } } | bad | unknown name 'missing'
            int bad(int n) { return n.m; }          | bad | unknown member 'm'
            int bad(void) { _Generic(__builtin_novel(), int: 1, default: 2); } | bad | cannot tell which arm _Generic selects
            int bad(long T, @) { return 1; }        |     | unsupported syntax at '@'
            struct s { int @; } v = { 1 };          |     | unsupported syntax at '@'
            """)
    void aFaultCostsOnlyItsOwnDeclaration(String bad, String function, String problem) {
        TranslationUnit unit = CParser.parse("# 7 \"a.c\"\ntypedef int T;\n" + bad + LAST);

        assertThat(unit.unparsed()).singleElement().satisfies(unparsed -> {
            assertThat(unparsed.reason()).isEqualTo("a.c:8: " + problem);
            assertThat(unparsed.function().map(Symbol::name).orElse(null)).isEqualTo(function);
            assertThat(unit.tokens().spelling(unparsed.range())).isEqualToIgnoringWhitespace(bad);
        });
        assertThat(unit.functions()).extracting(each -> each.symbol().name()).containsExactly("last");
    }

    @Property(tries = 3000, seed = "1")
    void damagedCodeNeverLosesTheFunctionBeforeIt(
            @ForAll @IntRange(max = 1000) int from,
            @ForAll @IntRange(max = 1000) int to,
            @ForAll @IntRange(max = 3) int removed) {
        List<String> words = new ArrayList<>(WORDS);
        int at = to % words.size();
        words.subList(at, Math.min(words.size(), at + removed)).clear();
        words.add(at, WORDS.get(from % WORDS.size()));

        TranslationUnit unit = CParser.parse("typedef int T;" + LAST + String.join(" ", words));

        assertThat(unit.functions().get(0).symbol().name()).isEqualTo("last");
    }
}
