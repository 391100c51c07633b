package advise.analysis.pointers;

import advise.flow.Expressions;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Type;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The flows of addresses within one function, or within one copy of a wrapper. Integers and records carry addresses as
 * pointers do, since programs copy and cast them; floating values and truth values carry none.
 */
final class Instance {
    private final Flows flows;
    private final Ref function;
    private final List<Ref> context;
    private final Map<Integer, Network.Node> scalars = new HashMap<>();
    private final Network.Node result;

    Instance(Flows flows, Ref function, List<Ref> context) {
        this.flows = flows;
        this.function = function;
        this.context = context;
        result = flows.network.node();
    }

    Ref function() {
        return function;
    }

    List<Ref> context() {
        return context;
    }

    Network.Node result() {
        return result;
    }

    List<Integer> parameters() {
        return ((Region.Function) flows.program.region(function)).parameters();
    }

    /** A variable outside memory, or the argument for a parameter in memory. */
    Network.Node scalar(int variable) {
        return scalars.computeIfAbsent(variable, key -> flows.noteVariable(function.sibling(variable)));
    }

    void connect() {
        for (Block block : ((Region.Function) flows.program.region(function)).blocks()) {
            block.instructions().forEach(this::connect);
            if (block.branch() != null) {
                value(block.branch().value());
            }
        }
    }

    private void connect(Instruction instruction) {
        if (instruction instanceof Instruction.Assign assign) {
            Network.Node value = Expressions.isArgument(assign.value())
                    ? scalar(Expressions.variable(assign.target()))
                    : value(assign.value());
            if (assign.target() instanceof Expr.Memory memory) {
                flows.contents.store(value(memory.address()), Members.of(memory.address()), value);
            } else {
                scalar(Expressions.variable(assign.target())).from(value);
            }
        } else if (instruction instanceof Instruction.Evaluate evaluate) {
            value(evaluate.value());
        } else if (instruction instanceof Instruction.Return exit && exit.value() != null) {
            result.from(value(exit.value()));
        }
    }

    /** Null for a value that holds no address. */
    Network.@Nullable Node value(Expr expr) {
        Network.Node node = compute(expr);
        if (node != null && (expr.type() == Type.POINTER || expr.type() == Type.RECORD)) {
            flows.noteValue(expr, node);
        }
        return carriesAddresses(expr.type()) ? node : null;
    }

    private Network.@Nullable Node compute(Expr expr) {
        if (expr instanceof Expr.Scalar scalar) {
            return scalar(scalar.variable());
        } else if (expr instanceof Expr.Memory memory) {
            Network.Node address = value(memory.address());
            return address == null || !carriesAddresses(memory.type())
                    ? null
                    : flows.contents.load(address, Members.of(memory.address()));
        } else if (expr instanceof Expr.Element element) {
            value(element.index());
            return value(element.base());
        } else if (expr instanceof Expr.Member member) {
            return value(member.base());
        } else if (expr instanceof Expr.Operation operation) {
            return operation(operation);
        } else if (expr instanceof Expr.Invoke invoke) {
            return new CallFlows(flows, this, invoke).connect();
        }
        return flows.constant(function.unit(), expr, context);
    }

    private Network.@Nullable Node operation(Expr.Operation operation) {
        Network.Node all = null;
        for (int i = 0; i < operation.operands().size(); i++) {
            Network.Node operand = value(operation.operands().get(i));
            if (carries(operation, i)) {
                all = flows.network.union(all, operand);
            }
        }
        boolean fromInteger = operation.operator() == Operator.CONVERT
                && operation.type() == Type.POINTER
                && operation.operands().get(0).type() != Type.POINTER
                && Expressions.integer(operation.operands().get(0)).orElse(1) != 0;
        return fromInteger ? flows.network.union(all, flows.pointerTo(Store.Outside.FOREIGN)) : all;
    }

    private static boolean carries(Expr.Operation operation, int operand) {
        return switch (operation.operator()) {
            case SELECT -> operand > 0;
            case SUBTRACT -> operation.operands().get(1).type() != Type.POINTER;
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL, NOT, AND, OR -> false;
            default -> carriesAddresses(operation.type());
        };
    }

    private static boolean carriesAddresses(Type type) {
        return !type.isFloating() && type != Type.BOOL && type != Type.VOID && type != Type.COMPLEX;
    }
}
