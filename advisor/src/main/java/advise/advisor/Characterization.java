package advise.advisor;

import advise.findings.Characteristics;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Site;
import advise.model.Stride;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a loop from its code alone, as BFCA does. */
final class Characterization {
    private final ObservedLoop loop;
    private final Set<String> read = new TreeSet<>();
    private final Set<String> written = new TreeSet<>();

    private Characterization(ObservedLoop loop) {
        this.loop = loop;
    }

    static Characteristics of(ObservedLoop loop) {
        return new Characterization(loop).describe();
    }

    private Characteristics describe() {
        List<Step> steps = loop.graph().steps().toList();
        steps.stream().flatMap(Step::walk).forEach(part -> name(part).ifPresent(read::add));
        for (int block : loop.graph().blocks()) {
            for (Instruction instruction : loop.function().graph().block(block).instructions()) {
                if (instruction instanceof Instruction.Assign assign) {
                    name(assign.target()).ifPresent(written::add);
                }
            }
        }
        Set<Integer> statements = steps.stream().map(Step::statement).collect(Collectors.toSet());
        statements.stream()
                .flatMap(statement ->
                        loop.program().sitesOf(loop.function().ref().sibling(statement)).stream())
                .forEach(site -> (site.kind() == Site.Kind.READ ? read : written).add(site.name()));
        List<String> control = controlVariables();
        return new Characteristics(
                Math.max(1, loop.model().end().line() - loop.model().place().line() + 1),
                statements.size(),
                control,
                flaws(control.size()),
                steps.stream().flatMap(Step::walk).anyMatch(Characterization::isPointerArithmetic),
                loop.calls().anyMatch(call -> loop.program().mayDoIo(call)),
                read.stream().filter(name -> !written.contains(name)).toList(),
                written.stream().filter(name -> !read.contains(name)).toList(),
                read.stream().filter(written::contains).toList());
    }

    private List<String> controlVariables() {
        return loop.function()
                .steps(loop.model().tests())
                .flatMap(Step::walk)
                .flatMap(part -> name(part).stream())
                .filter(written::contains)
                .distinct()
                .toList();
    }

    private List<Characteristics.Flaw> flaws(int controlVariables) {
        Map<Characteristics.Flaw, Boolean> flaws = Map.of(
                Characteristics.Flaw.NOT_A_FOR,
                loop.model().form() != Region.Form.FOR,
                Characteristics.Flaw.NO_CONTROL_VARIABLE,
                controlVariables == 0,
                Characteristics.Flaw.SEVERAL_CONTROL_VARIABLES,
                controlVariables > 1,
                Characteristics.Flaw.NOT_COUNTED,
                controlVariables > 0 && loop.counting().isEmpty(),
                Characteristics.Flaw.EARLY_EXIT,
                loop.model().jumps().stream().anyMatch(jump -> jump.kind() != Region.Jump.Kind.ENTRY),
                Characteristics.Flaw.SIDE_ENTRY,
                loop.model().hasSideEntry());
        return Stream.of(Characteristics.Flaw.values()).filter(flaws::get).toList();
    }

    private Optional<String> name(Expr expr) {
        if (expr instanceof Expr.Memory memory && memory.site() != Unit.NONE) {
            return Optional.of(loop.function().unit().sites().get(memory.site()).name());
        }
        int variable = expr instanceof Expr.Memory memory ? root(memory.address()) : Expressions.variable(expr);
        return Optional.of(variable)
                .filter(found -> found != Unit.NONE)
                .map(loop.function()::variable)
                .filter(found -> found.storage() != Variable.Storage.TEMPORARY)
                .map(Variable::name);
    }

    /** Constant data has no site to name it. */
    private static int root(Expr address) {
        if (address instanceof Expr.Element || address instanceof Expr.Member) {
            return root(address.operands().get(0));
        }
        return address instanceof Expr.AddressOf named ? named.variable() : Unit.NONE;
    }

    private static boolean isPointerArithmetic(Expr expr) {
        return expr instanceof Expr.Element element
                ? element.stride().form() == Stride.Form.ARITHMETIC
                : Expressions.is(expr, Operator.SUBTRACT)
                        && expr.operands().get(0).type() == Type.POINTER;
    }
}
