package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.advisor.trust.Workspaces;
import advise.findings.Gain;
import advise.findings.Suggestion;
import advise.model.Annotation;
import advise.model.Contract;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.List;
import java.util.Optional;

/** Finds the pair of the user's functions that made and destroyed an object, by following allocation and free. */
record Constructors(ProfiledCode code) {
    Optional<Suggestion> of(Data data, String name, Gain gain) {
        if (!(data instanceof Data.Heap heap)) {
            return Optional.empty();
        }
        Ref call = new Workspaces(code).construction(heap);
        String constructor = code.calleeOf(call);
        return code.graph().definitions(call).stream()
                .findFirst()
                .filter(function -> code.program().units().stream().noneMatch(unit -> isConstructor(unit, constructor)))
                .flatMap(function -> destructor(data, code.functionOfCall(call))
                        .map(destructor -> new Suggestion(
                                Annotation.Kind.CONSTRUCTOR,
                                constructor,
                                "ADVISE_CONSTRUCTOR(" + destructor + ")",
                                code.locate(
                                        function.unit(), code.function(function).place()),
                                constructor + " returns a fresh structure, which " + destructor + " destroys.",
                                "In the runs it made " + name + ", of which each thread needs its own.",
                                Optional.of(gain))));
    }

    private static boolean isConstructor(Unit unit, String function) {
        Contract contract = unit.annotations().contracts().get(function);
        return contract != null && contract.has(Annotation.Kind.CONSTRUCTOR);
    }

    /** The function of one parameter that the constructor's caller gave it to, or else the one that called free; none unless it is just one. */
    private Optional<String> destructor(Data data, Ref owner) {
        List<Ref> freeing = code.profile().regions().values().stream()
                .flatMap(region -> region.dependences().stream())
                .filter(dependence -> dependence.data().equals(data)
                        && code.program().site(dependence.to()).kind() == Site.Kind.FREE)
                .map(dependence -> code.functionOfSite(dependence.to()))
                .distinct()
                .toList();
        List<Ref> outer = code.callsIn(owner).stream()
                .filter(call -> code.ran(call) && freeing.stream().anyMatch(function -> code.mayEnter(call, function)))
                .flatMap(call -> code.graph().definitions(call).stream())
                .filter(this::takesOnePointer)
                .distinct()
                .toList();
        List<Ref> found = outer.size() == 1
                ? outer
                : freeing.stream()
                        .filter(function -> !function.equals(owner) && takesOnePointer(function))
                        .toList();
        return found.size() == 1 ? Optional.of(code.function(found.get(0)).name()) : Optional.empty();
    }

    private boolean takesOnePointer(Ref function) {
        List<Integer> parameters = code.function(function).parameters();
        return parameters.size() == 1
                && code.program().variable(function.sibling(parameters.get(0))).type() == Type.POINTER;
    }
}
