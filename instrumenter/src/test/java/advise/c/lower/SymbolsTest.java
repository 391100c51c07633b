package advise.c.lower;

import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Callee;
import advise.model.SourceFile;
import advise.model.Unit;
import advise.model.Variable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            int x = 0; x++;                        # false # false
            int x; use(&x);                        # true  # true
            int x[2]; x[0] = *x;                   # true  # false
            int x[2]; use(x);                      # true  # true
            struct { int a[2]; } x; use(&x.a[1]);  # true  # true
            int *x = 0; use(&x[1]);                # false # false
            volatile int x;                        # true  # false
            static int x; x++;                     # true  # false
            int x; _setjmp(0);                     # true  # false
            int x; for (int i = 0; i < 9; i++) { if (i & 1) use(0, x); else x = i; } # true # false
            """)
    void onlyPlainLocalScalarsStayOutOfMemory(String source, boolean inMemory, boolean addressTaken) {
        Variable variable = Listing.of("void use(void *, ...); int _setjmp(void *); void f(void) {" + source + "}")
                .variable("x");

        assertThat(List.of(variable.inMemory(), variable.addressTaken())).containsExactly(inMemory, addressTaken);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            char *index(const char *, int);        # index("", 0) # LIBRARY
            int index(int, int);                   # index(0, 0)  # EXTERNAL
            int index(char *);                     # index("")    # EXTERNAL
            int index(char *s, int c) { return c; } # index("", 0) # TRACED
            __attribute__((weak)) void hook(void) {} # hook()     # EXTERNAL
            void (*hook)(void);                    # hook()       # INDIRECT
            void outer(void) { void inner(void) {} } # outer()    # OPAQUE
            int n;                                 # __atomic_load_n(&n, 0) # OPAQUE
            """)
    void aCallReachesWhatItsNameMeans(String declaration, String call, Callee.Kind kind) {
        Unit unit = Listing.of(declaration + " void f(void) { " + call + "; }").unit();

        assertThat(unit.calls().get(unit.calls().size() - 1).callee().kind()).isEqualTo(kind);
    }

    @Test
    void aFunctionFromTheProjectsOwnHeaderIsNotTheLibrarys() {
        Unit unit = Listing.of("# 1 \"own.h\" 1\ndouble gamma(double);\n# 2 \"test.c\" 2\nvoid f(void) { gamma(1); }")
                .unit();

        assertThat(unit.calls()).extracting(call -> call.callee().kind()).containsExactly(Callee.Kind.EXTERNAL);
        assertThat(unit.files()).extracting(SourceFile::path).containsExactly("/project/test.c", "/project/own.h");
    }

    @Test
    void targetsAreTheFunctionsThatTheObjectHasAnyway() {
        Unit unit = Listing.of("""
                static void called(void) {}
                static void pointed(void) {}
                static void pointed_by_dead_code(void) {}
                static void *dead(void) { return pointed_by_dead_code; }
                inline void for_inlining(void) {}
                void *exported(void) { called(); for_inlining(); return pointed; }
                """).unit();

        assertThat(unit.targets()).extracting(Callee::name).containsExactlyInAnyOrder("exported", "pointed");
    }

    @Test
    void untracedCodeCanReachTheStaticsThatItNames() {
        Listing listing = Listing.of(
                "static int seen, unseen; void f(void) { void g(void) { seen++; } } int h(void) { return unseen; }");

        assertThat(listing.unit().untraced()).extracting(Unit.Untraced::name).containsExactly("f");
        assertThat(listing.variable("seen").addressTaken()).isTrue();
        assertThat(listing.variable("unseen").addressTaken()).isFalse();
    }
}
