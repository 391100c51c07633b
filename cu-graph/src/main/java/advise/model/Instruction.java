package advise.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** One step of a basic block. Only instructions assign: an assignment within an expression is hoisted before it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Instruction.Assign.class, name = "assign"),
    @JsonSubTypes.Type(value = Instruction.Evaluate.class, name = "evaluate"),
    @JsonSubTypes.Type(value = Instruction.Declare.class, name = "declare"),
    @JsonSubTypes.Type(value = Instruction.Return.class, name = "return")
})
public sealed interface Instruction {
    int statement();

    /**
     * Stores a value of the target's type. {@code x += e} and {@code x++} become {@code x = x + e}; where {@code x}
     * is in memory, the read and the write have equal address expressions. Where the source uses the value of the
     * assignment, the value goes through a temporary.
     *
     * @param target an {@link Expr.Scalar} or an {@link Expr.Memory}
     */
    record Assign(int statement, Expr target, Expr value) implements Instruction {}

    /** Evaluates an expression for its calls and reads. */
    record Evaluate(int statement, Expr value) implements Instruction {}

    /** Starts a variable's life, with no value. */
    record Declare(int statement, int variable) implements Instruction {}

    /** Leaves the function. */
    record Return(int statement, @Nullable Expr value) implements Instruction {}
}
