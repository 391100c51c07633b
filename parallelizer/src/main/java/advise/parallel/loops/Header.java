package advise.parallel.loops;

import advise.findings.Advice;
import advise.parallel.draft.Counted;
import advise.parallel.draft.Draft;
import java.util.Optional;
import java.util.Set;

/** How a loop's header becomes one that OpenMP takes. */
sealed interface Header permits OwnIndex, Numbered {
    /** The variable of the OpenMP loop, and its constant step. */
    record Index(String name, long step) {}

    /** Keeps the loop's own index where that is right, and else numbers the iterations. */
    static Header of(Advice advice, boolean ordered, Draft draft) {
        return OwnIndex.of(advice, ordered, draft).map(Header.class::cast).orElseGet(() -> new Numbered(advice, draft));
    }

    /** The variables that the header's code sets in each iteration, and so need no clause of the advisor's. */
    Set<String> computed();

    /** The loop's own form, if that is kept. */
    Optional<Counted> counted();

    /** Comes after the copies of data are made. */
    void write();

    Index index();
}
