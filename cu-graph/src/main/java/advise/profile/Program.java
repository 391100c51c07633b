package advise.profile;

import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Call;
import advise.model.Contract;
import advise.model.Loan;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import java.util.List;
import java.util.Optional;

/**
 * Every unit that the merged runs loaded. They may stem from several executables, and one source file may be there
 * more than once, compiled with different options.
 */
public record Program(List<Unit> units) {
    public Unit unit(Ref ref) {
        return units.get(ref.unit());
    }

    public Region region(Ref ref) {
        return unit(ref).regions().get(ref.index());
    }

    public Site site(Ref ref) {
        return unit(ref).sites().get(ref.index());
    }

    public Call call(Ref ref) {
        return unit(ref).calls().get(ref.index());
    }

    /** The KILL or SCRATCH that a call stands for. */
    public Optional<Annotation> statementAnnotation(Ref call) {
        return Optional.ofNullable(unit(call).annotations().statements().get(call.index()));
    }

    /** The contract under which a call was compiled, whether or not its callee is traced. */
    public Optional<Contract> contract(Ref call) {
        Annotations annotations = unit(call).annotations();
        return annotations.loans().containsKey(call.index())
                ? Optional.ofNullable(
                        annotations.contracts().get(call(call).callee().name()))
                : Optional.empty();
    }

    /** The pointers that a call under a contract hands over. */
    public List<Loan> loans(Ref call) {
        return unit(call).annotations().loans().getOrDefault(call.index(), List.of());
    }

    public Variable variable(Ref ref) {
        return unit(ref).variables().get(ref.index());
    }
}
