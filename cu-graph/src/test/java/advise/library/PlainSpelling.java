package advise.library;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Effects and operands as the tests' C programs spell them. */
final class PlainSpelling implements Operand.Spelling {
    /** The effect as calls of the functions in {@code trial.h}; empty if it has no operands. */
    static String statement(Effect effect) {
        if (effect instanceof Effect.Read read) {
            return call("read", read.address(), read.length());
        } else if (effect instanceof Effect.Write write) {
            return call("write", write.address(), write.length());
        } else if (effect instanceof Effect.Allocate block) {
            return call("allocate", block.address(), block.length());
        } else if (effect instanceof Effect.Move move) {
            return call("free", move.from()) + call("allocate", move.to(), move.length());
        } else if (effect instanceof Effect.Free free) {
            return call("free", free.address());
        }
        return effect instanceof Effect.Cost cost ? call("cost", cost.cycles()) : "";
    }

    private static String call(String event, Operand... operands) {
        return Stream.of(operands)
                .map(operand -> operand.toC(new PlainSpelling()))
                .collect(Collectors.joining(", ", "model_" + event + "(", ");"));
    }

    @Override
    public String argument(int index) {
        return "a" + index;
    }

    @Override
    public String result() {
        return "outcome";
    }

    @Override
    public String helper(String name) {
        return "model_" + name;
    }

    @Override
    public String targetSize(int index) {
        return "((long) sizeof *typed" + index + ")";
    }
}
