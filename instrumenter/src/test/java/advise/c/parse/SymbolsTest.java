package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Symbol.Linkage;
import advise.c.syntax.Symbol.Storage;
import advise.c.syntax.TranslationUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

class SymbolsTest {
    @Test
    void redeclarationsShareOneSymbolAndShadowingMakesAnother() {
        TranslationUnit unit =
                Trees.parse("static int x; int f(void) { x; { int x; x; { extern int x; return x; } } }");
        List<Symbol> uses = Trees.all(unit, Expression.Name.class).stream()
                .map(Expression.Name::symbol)
                .toList();

        assertThat(uses.get(0))
                .isSameAs(unit.variables().get(0))
                .isSameAs(uses.get(2))
                .isNotSameAs(uses.get(1));
    }

    @Test
    void variablesKnowTheirStorageAndLinkage() {
        TranslationUnit unit = Trees.parse("""
                extern int declared; int tentative; extern int initialized = 1; static __thread int own;
                extern int other __attribute__((alias("tentative")));
                void f(void) { static int kept; register int pinned asm("r12"); }
                """);

        assertThat(unit.variables())
                .extracting(
                        Symbol::name, Symbol.Variable::storage, Symbol.Variable::linkage, Symbol.Variable::isDefined)
                .containsExactly(
                        tuple("declared", Storage.STATIC, Linkage.EXTERNAL, false),
                        tuple("tentative", Storage.STATIC, Linkage.EXTERNAL, true),
                        tuple("initialized", Storage.STATIC, Linkage.EXTERNAL, true),
                        tuple("own", Storage.THREAD, Linkage.INTERNAL, true),
                        tuple("other", Storage.STATIC, Linkage.EXTERNAL, false));
        assertThat(Trees.declared(unit, "kept", Symbol.Variable.class))
                .extracting(Symbol.Variable::storage, Symbol.Variable::linkage)
                .containsExactly(Storage.STATIC, Linkage.NONE);
        Symbol.Variable pinned = Trees.declared(unit, "pinned", Symbol.Variable.class);
        assertThat(pinned.isRegister()).isTrue();
        assertThat(pinned.asmLabel()).contains("r12");
    }

    @Test
    void anAttributeBelongsToItsOwnDeclaratorOrToAll() {
        TranslationUnit unit = Trees.parse("""
                void end(int *);
                void f(void) {
                    int a, b __attribute__((unused, __cleanup__(end))) = 1, c;
                    [[gnu::cleanup(end)]] int d, e;
                }
                """);

        assertThat(List.of("a", "b", "c", "d", "e"))
                .filteredOn(name -> Trees.declared(unit, name, Symbol.Variable.class)
                        .cleanup()
                        .isPresent())
                .containsExactly("b", "d", "e");
    }

    @Test
    void functionsKnowHowTheyReturn() {
        TranslationUnit unit = Trees.parse("""
                _Noreturn void a(void); void b(void) asm("c") __attribute__((noreturn));
                void takes(void (*handler)(void) __attribute__((noreturn)), int n);
                int __sigsetjmp(void *, int); static int vfork(void);
                void f(void) { a(); b(); takes(0, 0); exit(1); __builtin_unreachable(); __sigsetjmp(0, 0); (*vfork)(); }
                """);
        List<Symbol.Function> called = Trees.all(unit, Expression.Call.class).stream()
                .map(call -> call.function().orElseThrow())
                .toList();

        assertThat(called)
                .filteredOn(Symbol.Function::isNoReturn)
                .extracting(Symbol::name)
                .containsExactly("a", "b", "exit", "__builtin_unreachable");
        assertThat(called)
                .filteredOn(Symbol.Function::returnsTwice)
                .extracting(Symbol::name)
                .containsExactly("__sigsetjmp");
    }

    @Test
    void localLabelsOfOneNameAreDifferentLabels() {
        TranslationUnit unit =
                Trees.parse("void f(void) { goto out; { __label__ out; void g(void) { goto out; } out:; } out:; }");
        List<Statement.Goto> jumps = Trees.all(unit, Statement.Goto.class);
        List<Statement.Label> labels = Trees.all(unit, Statement.Label.class);

        assertThat(jumps.get(0).label()).isSameAs(labels.get(1).label());
        assertThat(jumps.get(1).label())
                .isSameAs(labels.get(0).label())
                .isNotEqualTo(labels.get(1).label());
    }

    @Test
    void membersKeepTheirOrderAndKind() {
        TranslationUnit unit = Trees.parse("""
                struct s { int a : 3, : 0; union { int b; }; struct t { int unseen; }; char tail[]; } v;
                int f(void) { return v.b; }
                """);
        Expression.Member member = Trees.all(unit, Expression.Member.class).get(0);

        assertThat(member.path()).extracting(Aggregate.Field::index).containsExactly(2, 0);
        assertThat(member.path().get(0).owner().fields())
                .extracting(
                        Aggregate.Field::bitField,
                        Aggregate.Field::isZeroWidth,
                        Aggregate.Field::isAnonymous,
                        Aggregate.Field::isFlexibleArray)
                .containsExactly(
                        tuple(true, false, false, false),
                        tuple(true, true, false, false),
                        tuple(false, false, true, false),
                        tuple(false, false, false, true));
    }

    @Test
    void packingComesFromAttributesAndPragmas() {
        TranslationUnit unit = Trees.parse("""
                struct __attribute__((packed)) { int m; } before;
                struct { int m; } __attribute__((packed)) after;
                struct { int m __attribute__((packed)); } member;
                #pragma pack(push, 1)
                #pragma pack(push)
                #pragma pack(pop)
                struct { int m; } pushed;
                #pragma pack(pop)
                struct { int m; } popped;
                #pragma pack(2)
                struct { int m; } set;
                #pragma pack()
                struct { int m; } reset;
                """);

        assertThat(unit.variables())
                .filteredOn(each -> ((CType.Struct) each.type())
                        .definition()
                        .fields()
                        .get(0)
                        .packed())
                .extracting(Symbol::name)
                .containsExactly("before", "after", "member", "pushed", "set");
    }
}
