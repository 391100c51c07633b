package advise.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A function or a loop: code whose instances the runtime tells apart. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Region.Function.class, name = "function"),
    @JsonSubTypes.Type(value = Region.Loop.class, name = "loop")
})
public sealed interface Region {
    /** Where the function's name or the loop's keyword stands. */
    Place place();

    /** The region's last token. */
    Place end();

    /**
     * A traced function.
     *
     * @param external whether other units can call it by name
     * @param parameters indices of variables
     * @param blocks its control-flow graph, entered at the first block
     */
    record Function(String name, Place place, Place end, boolean external, List<Integer> parameters, List<Block> blocks)
            implements Region {}

    /**
     * A loop. Its blocks are those whose region it encloses: test, body and step, but not the first clause of a
     * {@code for}.
     *
     * @param function the region of its function
     * @param parent the region directly around it
     * @param header the block at which each iteration starts
     * @param body the first block of the body
     * @param tests the blocks that evaluate the loop's own condition; none if it has none, or a constant one
     * @param jumps the jumps out of and into it, taken or not
     */
    record Loop(
            Form form,
            Place place,
            Place end,
            int function,
            int parent,
            int header,
            int body,
            List<Integer> tests,
            List<Jump> jumps)
            implements Region {
        /** Whether a jump from outside can start it somewhere in its body. */
        public boolean hasSideEntry() {
            return jumps.stream().anyMatch(jump -> jump.kind() == Jump.Kind.ENTRY);
        }
    }

    /** How a loop is written. */
    enum Form {
        FOR,
        WHILE,
        DO,
        GOTO,
        /** Under an OpenMP directive, and so not traced. Its header and body are the block that holds the directive. */
        OPENMP
    }

    /** A jump across the border of a loop. */
    record Jump(Kind kind, Place place) {
        /** The statement that leaves, or {@code ENTRY} for a label or case that is reached from outside. */
        public enum Kind {
            BREAK,
            CONTINUE,
            RETURN,
            GOTO,
            THROW,
            ENTRY
        }
    }
}
