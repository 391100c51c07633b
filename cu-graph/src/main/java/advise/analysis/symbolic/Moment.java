package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.profile.Part;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When something happens in a trace: under which part of the region, and on which path. */
public final class Moment {
    private final Part part;
    private final int statement;
    private final @Nullable Nest nest;
    private final boolean commutative;
    private final Chain<Fact> facts;
    private final Chain<Section> written;

    Moment(
            Part part,
            int statement,
            @Nullable Nest nest,
            boolean commutative,
            Chain<Fact> facts,
            Chain<Section> written) {
        this.part = part;
        this.statement = statement;
        this.nest = nest;
        this.commutative = commutative;
        this.facts = facts;
        this.written = written;
    }

    public Part part() {
        return part;
    }

    /** The statement of the region's own code that leads to it. */
    public int statement() {
        return statement;
    }

    /** The loops within the region that are running, innermost first. */
    public List<Nest> nests() {
        return Stream.iterate(nest, Objects::nonNull, Nest::outer).toList();
    }

    /** Whether it is within a call of a function that is declared commutative. */
    public boolean commutative() {
        return commutative;
    }

    public List<Fact> facts() {
        return facts.items();
    }

    /** What this iteration or call has written so far, newest first. */
    public List<Section> written() {
        return written.items();
    }
}
