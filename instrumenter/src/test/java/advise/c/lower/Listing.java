package advise.c.lower;

import static java.util.stream.Collectors.joining;

import advise.c.parse.CParser;
import advise.model.Block;
import advise.model.Compilation;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A lowered snippet, with its model spelled out much as C would be. */
record Listing(Unit unit) {

    static Listing of(String source, String... options) {
        Compilation compilation = new Compilation("test.c", "/project", List.of(options));
        return new Listing(new Lowering(CParser.parse("# 1 \"test.c\"\n" + source), compilation)
                .lower(Map.of())
                .unit());
    }

    /** The blocks of the last function. */
    List<Block> blocks() {
        return unit.regions().stream()
                .filter(Region.Function.class::isInstance)
                .map(Region.Function.class::cast)
                .reduce((a, b) -> b)
                .orElseThrow()
                .blocks();
    }

    List<Region.Loop> loops() {
        return unit.regions().stream()
                .filter(Region.Loop.class::isInstance)
                .map(Region.Loop.class::cast)
                .toList();
    }

    /** Their assignments, evaluations and branches, in the order of the blocks. */
    String code() {
        return blocks().stream().flatMap(this::steps).collect(joining("; "));
    }

    Block blockWith(String step) {
        return blocks().stream()
                .filter(block -> steps(block).anyMatch(step::equals))
                .findFirst()
                .orElseThrow();
    }

    Variable variable(String name) {
        return unit.variables().stream()
                .filter(variable -> variable.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Stream<String> steps(Block block) {
        return Stream.concat(
                block.instructions().stream().flatMap(this::spell),
                Stream.ofNullable(block.branch()).map(branch -> "if " + spell(branch.value())));
    }

    private Stream<String> spell(Instruction instruction) {
        if (instruction instanceof Instruction.Assign assign) {
            return Stream.of(spell(assign.target()) + " = " + spell(assign.value()));
        }
        return instruction instanceof Instruction.Evaluate evaluate
                ? Stream.of(spell(evaluate.value()))
                : Stream.empty();
    }

    private String spell(Expr expr) {
        String operands = expr.operands().stream().map(this::spell).collect(joining(" "));
        if (expr instanceof Expr.Constant constant) {
            return constant.text();
        } else if (expr instanceof Expr.Scalar scalar) {
            return name(scalar.variable());
        } else if (expr instanceof Expr.AddressOf address) {
            return "&" + name(address.variable());
        } else if (expr instanceof Expr.FunctionAddress address) {
            return address.function().name();
        } else if (expr instanceof Expr.Member member) {
            return operands + "." + member.name();
        } else if (expr instanceof Expr.Element element) {
            return spell(element.base()) + "[" + spell(element.index()) + "]";
        } else if (expr instanceof Expr.Operation operation) {
            return (operation.operator() == Operator.CONVERT ? operation.type() : operation.operator()) + "(" + operands
                    + ")";
        } else if (expr instanceof Expr.Invoke invoke) {
            return unit.calls().get(invoke.call()).callee().name() + "(" + operands + ")";
        }
        return "*" + operands;
    }

    private String name(int index) {
        Variable variable = unit.variables().get(index);
        return variable.storage() == Variable.Storage.TEMPORARY ? "t" : variable.name();
    }
}
