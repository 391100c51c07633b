package advise.reports.wording;

import static org.assertj.core.api.Assertions.assertThat;

import advise.findings.Guard;
import advise.findings.Term;
import advise.findings.Term.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;

class WordingTest {
    private static final Term N = new Term.Name("n");
    private static final Term LAST = new Term.Binary(N, Operation.SUBTRACT, new Term.Literal(1));

    @Test
    void termsKeepTheirMeaningInC() {
        Term cells = new Term.Member(new Term.Element(new Term.Name("p"), new Term.Literal(0)), "cells");
        Term left = new Term.Binary(new Term.Binary(LAST, Operation.MULTIPLY, N), Operation.SUBTRACT, LAST);
        assertThat(GuardWords.of(new Guard.AtMost(left, new Term.Element(cells, LAST))))
                .isEqualTo("`(n - 1) * n - (n - 1) <= p->cells[n - 1]`");
    }

    @Test
    void linesAreGatheredIntoRanges() {
        assertThat(Words.lines(List.of(1200, 1201, 1203))).isEqualTo("lines 1200-1201, 1203");
        assertThat(Words.lines(List.of(7))).isEqualTo("line 7");
    }

    @Test
    void aSmallShareIsNotShownAsNone() {
        assertThat(Words.percent(1e-9)).isEqualTo("<0.1%");
        assertThat(Words.percent(0)).isEqualTo("0.0%");
    }
}
