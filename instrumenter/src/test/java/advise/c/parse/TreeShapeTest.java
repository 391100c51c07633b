package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Pragma;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import advise.c.syntax.Types;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a rewriter relies on: the tokens of each node, value categories, and what is evaluated. */
class TreeShapeTest {
    private static TranslationUnit body(String statements) {
        return Trees.parse(
                "struct s { int m; } g(void), s; void f(int n, int *p, _Complex double z) {\n" + statements + "\n}");
    }

    private static Expression expression(String text) {
        return Trees.all(body(text + ";"), Statement.ExpressionStatement.class)
                .get(0)
                .expression();
    }

    @Test
    void rangesIncludeAttributesButNotPragmas() {
        TranslationUnit unit = body("""
                #pragma  omp   parallel
                __extension__ __attribute__((unused)) int a __attribute__((aligned(8))), *b = &a;
                here: __attribute__((cold)) n++;
                """);
        List<Statement> items = unit.functions().get(0).body().items();
        Statement.Declaration declaration = (Statement.Declaration) items.get(0);

        assertThat(unit.tokens().get(declaration.first()).text()).isEqualTo("__extension__");
        assertThat(Trees.spellings(unit, declaration.declarators()))
                .containsExactly("a __attribute__ ( ( aligned ( 8 ) ) )", "* b = & a");
        assertThat(unit.tokens().pragmasBefore(declaration))
                .extracting(Pragma::text)
                .containsExactly("omp parallel");
        assertThat(unit.tokens().attributesIn(declaration.range()))
                .extracting(Attribute::name)
                .containsExactly("unused", "aligned");
        assertThat(Trees.spellings(unit, List.of(((Statement.Label) items.get(1)).body())))
                .containsExactly("n ++ ;");
    }

    @Test
    void labelsTakeTheNextStatementAndElseTakesTheNearestIf() {
        TranslationUnit unit =
                body("switch (n) { case 1: case 2 ... 3: if (n) if (p) n++; else n--; break; default: }");

        assertThat(Trees.spellings(unit, Trees.all(unit, Statement.Labeled.class)))
                .containsExactly(
                        "case 1 : case 2 ... 3 : if ( n ) if ( p ) n ++ ; else n -- ;",
                        "case 2 ... 3 : if ( n ) if ( p ) n ++ ; else n -- ;",
                        "default :");
        assertThat(Trees.all(unit, Statement.If.class))
                .extracting(each -> each.otherwise().isPresent())
                .containsExactly(false, true);
    }

    @Test
    void loopsKnowTheirPunctuation() {
        TranslationUnit unit = body("for (;(n);) do ; while ((n));");
        Statement.For outer = Trees.all(unit, Statement.For.class).get(0);
        Statement.DoWhile inner = (Statement.DoWhile) outer.body();

        assertThat(List.of(outer.open(), outer.start().last(), outer.secondSemicolon(), outer.close()))
                .map(token -> token - outer.keyword())
                .containsExactly(1, 2, 6, 7);
        assertThat(List.of(inner.whileKeyword(), inner.open(), inner.close()))
                .map(token -> token - inner.keyword())
                .containsExactly(2, 3, 7);
    }

    @Test
    void asmSortsItsOperands() {
        TranslationUnit unit =
                body("out: asm volatile goto(\"\" : [a] \"=r\"(n) : \"r\"(*p), \"i\"(1) : \"cc\" : out);");
        Statement.Asm asm = Trees.all(unit, Statement.Asm.class).get(0);

        assertThat(Trees.spellings(unit, asm.outputs())).containsExactly("n");
        assertThat(Trees.spellings(unit, asm.inputs())).containsExactly("* p", "1");
        assertThat(asm.labels()).extracting(Symbol::name).containsExactly("out");
    }

    @Test
    void onlyVariableSizesAreEvaluated() {
        TranslationUnit unit = body("""
                int fixed[sizeof(struct s) + 1], varying[n][2][*p], (*rows)[n + 1];
                typeof(*rows) row;
                sizeof fixed[n++]; sizeof varying[n--]; sizeof(char[n * 2]); sizeof(char (*)[n * 3]);
                """);

        assertThat(Trees.all(unit, Statement.Declarator.class))
                .flatMap(each -> Trees.spellings(unit, each.sizes()))
                .containsExactly("n", "* p", "n + 1");
        assertThat(Trees.all(unit, Statement.Declaration.class))
                .flatMap(each -> Trees.spellings(unit, each.sizes()))
                .containsExactly("* rows");
        assertThat(Trees.all(unit, Expression.SizeOf.class))
                .flatMap(each -> Trees.spellings(unit, each.operands()))
                .containsExactly("varying [ n -- ]", "n * 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (n)                        | true
            s.m                        | true
            (struct s){0}.m            | true
            __imag__ z                 | true
            _Generic(0, int: *p)       | true
            g().m                      | false
            (n, n)                     | false
            n = 1                      | false
            (int)n                     | false
            *f                         | false
            ({ n; })                   | false
            """)
    void lvaluesAreToldFromValues(String text, boolean lvalue) {
        assertThat(expression(text).isLvalue()).isEqualTo(lvalue);
    }

    @Test
    void aCompoundAssignmentKnowsTheTypeItIsDoneIn() {
        assertThat(expression("n += 0.5")).isInstanceOfSatisfying(Expression.Assignment.class, assignment -> {
            assertThat(assignment.type()).isEqualTo(Types.INT);
            assertThat(assignment.operationType()).isEqualTo(Types.DOUBLE);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"n * 0", "(n++, 1)", "1 / 0", "1 << 32", "sizeof s", "sizeof(int[n])", "(__int128)1 << 70"})
    void whatIsInDoubtDoesNotFold(String text) {
        assertThat(Constants.fold(expression(text))).isEmpty();
    }

    @Test
    void anArrayWithoutInnerBracesHasNoGuessedLength() {
        CType type =
                Trees.parse("int a[][2] = {1, 2, 3, 4};").variables().get(0).type();

        assertThat(type.isComplete()).isTrue();
        assertThat(((CType.Array) type).length()).isEmpty();
    }

    @Test
    void anUnfamiliarBuiltinHasNoGuessedType() {
        assertThat(expression("__builtin_novel(n) + 1").type()).isEqualTo(Types.UNKNOWN);
    }
}
