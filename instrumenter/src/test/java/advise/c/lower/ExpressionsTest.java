package advise.c.lower;

import static advise.model.Unit.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
    private static final String CONTEXT = """
            struct node { int value, items[4]; unsigned bit : 1; struct node *next; } s, nodes[4], *head;
            int g, a[8], m[8][8], f(int), *at(int); char buf[8]; const int fixed[2]; volatile int port;
            void *memcpy(void *, const void *, unsigned long), free(void *); double fmax(double, double);
            void test(int i, int k, char c, double d, int *p) { %s; }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            i += k                    # i = ADD(i k)
            c++                       # c = I8(ADD(I32(c) 1))
            i += d                    # i = I32(ADD(F64(i) d))
            i = 4 * 2 - 9             # i = -1
            a[k++] += i               # t = k; k = ADD(t 1); *&a[t] = ADD(*&a[t] i)
            *at(i) += 1               # t = at(i); *t = ADD(*t 1)
            i = g = k                 # t = k; *&g = t; i = t
            p--, p += i               # p = p[-1]; p = p[i]
            p = (int *)((char *)p + 1) # p = POINTER(POINTER(p)[1])
            m[i][k] = head->next->value # *&m[i][k] = ***&head.next.value
            s.bit = i                 # *&s.bit = OTHER(*&s.bit OTHER(U32(i)))
            i = i > k && f(i) ? i : k # i = SELECT(AND(GREATER(i k) f(i)) i k)
            i && (k = 1)              # if i; k = 1
            i = k ? k-- : 0           # if k; t = k; k = SUBTRACT(t 1); t = t; t = 0; i = t
            typedef char T[i]; k = sizeof(T) # t = i; k = I32(OTHER(t sizeof ( T )))
            d = fmax(d, i)            # d = fmax(d F64(i))
            i = __builtin_expect(k, 0) # i = I32(I64(k))
            """)
    void assignmentsAreHoistedAndConversionsExplicit(String source, String code) {
        assertThat(Listing.of(CONTEXT.formatted(source)).code()).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            g = 0                  # WRITE g g WHOLE
            m[i][k] = 0            # WRITE m m ELEMENT
            *(a + i) = 0           # WRITE a a ELEMENT
            nodes[i].items[k] = 0  # WRITE nodes.items nodes MEMBER
            p[i] = 0               # WRITE p p INDIRECT
            (*head).value = 0      # READ head head WHOLE, WRITE head->value head INDIRECT
            *at(0) = 0             # WRITE at() - INDIRECT
            port = fixed[i]        # WRITE port port WHOLE ordered
            memcpy(buf + 4, &s.value, 4) # READ s.value s MEMBER, WRITE buf buf ELEMENT
            extern const int seen; i = seen # READ seen seen WHOLE
            free(p)                # FREE p p INDIRECT
            """)
    void sitesAreNamedAsWritten(String source, String sites) {
        Unit unit = Listing.of(CONTEXT.formatted(source)).unit();

        assertThat(unit.sites().stream()
                        .map(site -> "%s %s %s %s%s"
                                .formatted(
                                        site.kind(),
                                        site.name(),
                                        site.root() == NONE
                                                ? "-"
                                                : unit.variables()
                                                        .get(site.root())
                                                        .name(),
                                        site.shape(),
                                        site.ordered() ? " ordered" : "")))
                .containsExactly(sites.split(", ", -1));
    }
}
