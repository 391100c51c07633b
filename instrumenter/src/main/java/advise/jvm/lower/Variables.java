package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ISTORE;

import advise.jvm.bytecode.ForEach;
import advise.jvm.bytecode.Local;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import advise.model.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;

/** Lowers the loads and stores of local variables. */
final class Variables {
    private final Body body;
    private final Map<Local, Operand> known = new HashMap<>();
    private final Set<AbstractInsnNode> iteratorStores;

    Variables(Body body, List<ForEach> forEach) {
        this.body = body;
        iteratorStores = forEach.stream().map(ForEach::store).collect(Collectors.toSet());
    }

    List<Integer> parameters() {
        return body.locals.parameters().stream()
                .map(local -> of(local, null).root())
                .toList();
    }

    void load(AbstractInsnNode instruction) {
        Local local = body.locals.of(instruction);
        Operand variable = of(local, null);
        body.push(Boxes.contentOf(local.descriptor()).isPresent() ? variable.as(Boxes.box(variable.expr())) : variable);
    }

    void store(AbstractInsnNode instruction) {
        Operand value = body.pop();
        Local local = body.locals.of(instruction);
        body.assign(
                of(local, value).expr(),
                Boxes.contentOf(local.descriptor())
                        .map(type -> Boxes.unbox(type, value.expr()))
                        .orElse(value.expr()));
    }

    void increment(IincInsnNode instruction) {
        Expr variable = of(body.locals.of(instruction), null).expr();
        body.assign(variable, Exprs.operation(Type.I32, Operator.ADD, variable, Exprs.integer(instruction.incr)));
    }

    private Operand of(Local local, @Nullable Operand first) {
        return known.computeIfAbsent(local, key -> {
            Type type = Boxes.contentOf(local.descriptor()).orElseGet(() -> Exprs.type(local.descriptor()));
            String name =
                    local.name().filter(written -> !written.endsWith("$")).orElseGet(() -> makeUpName(local, first));
            Variable.Storage storage = local.isParameter()
                    ? Variable.Storage.PARAMETER
                    : iteratorStores.contains(local.accesses.get(0))
                            ? Variable.Storage.TEMPORARY
                            : Variable.Storage.LOCAL;
            int variable = body.tables.variable(name, body.place(), type, storage, body.region(local.loops()));
            return new Operand(new Expr.Scalar(type, variable), name, variable, null);
        });
    }

    /** A variable that the compiler made, as for the array of a for-each, goes by the name of its one value. */
    private String makeUpName(Local local, @Nullable Operand first) {
        if (local.isParameter() && local.slot == 0 && (body.method.access & ACC_STATIC) == 0) {
            return "this";
        }
        boolean debugged = body.method.localVariables != null && !body.method.localVariables.isEmpty();
        long stores = local.accesses.stream()
                .filter(access -> access.getOpcode() >= ISTORE)
                .count();
        if (first != null && first.root() != NONE && stores == 1 && debugged) {
            return first.name();
        }
        return local.isParameter() ? "argument" + local.slot : debugged ? Variable.HIDDEN : "local" + local.slot;
    }
}
