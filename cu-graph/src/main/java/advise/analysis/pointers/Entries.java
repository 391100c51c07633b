package advise.analysis.pointers;

import advise.flow.Ranges;
import advise.model.Linkage;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where addresses enter a program: {@code main}, static initializers, and all that untraced code can name. */
final class Entries {
    private static final String MAIN = "main";

    private final Flows flows;
    private final Program program;
    private boolean open;

    Entries(Flows flows) {
        this.flows = flows;
        program = flows.program;
    }

    void connect() {
        flows.escaped.from(flows.contents.load(flows.escaped, Members.ANY));
        flows.contents.store(flows.escaped, Members.ANY, flows.escaped);
        flows.escaped.forEach(this::callFromOutside);
        flows.escaped.from(flows.pointerTo(Store.Outside.FOREIGN));
        flows.contents
                .stored(flows.stores.number(Store.Outside.CONSTANT), Members.ANY)
                .from(flows.pointerTo(Store.Outside.CONSTANT));
        List<Ref> mains =
                functions().filter(function -> isMain(model(function))).toList();
        for (Ref main : mains) {
            Instance instance = flows.instance(main);
            instance.parameters().stream()
                    .skip(1)
                    .forEach(parameter -> instance.scalar(parameter).from(flows.pointerTo(Store.Outside.FOREIGN)));
        }
        IntStream.range(0, program.units().size()).forEach(this::connectUnit);
        Set<String> defined = program.units().stream()
                .flatMap(unit -> unit.linkage().defined().stream())
                .collect(Collectors.toSet());
        exposeExternals(Set.of(), variable -> !defined.contains(variable.name()));
        if (mains.isEmpty()) {
            open();
        }
    }

    void open() {
        if (!open) {
            open = true;
            functions().filter(function -> model(function).external()).forEach(this::expose);
            exposeExternals(Set.of(), variable -> true);
        }
    }

    private void connectUnit(int number) {
        Unit unit = program.units().get(number);
        for (Linkage.Initial initial : unit.linkage().initials()) {
            Network.Node cell = flows.contents.stored(
                    flows.stores.variable(new Ref(number, initial.variable()), List.of()), Members.ANY);
            initial.addresses().forEach(address -> cell.from(flows.constant(number, address, List.of())));
        }
        boolean library = unit.compilation().positionIndependent()
                && unit.regions().stream()
                        .noneMatch(region -> region instanceof Region.Function function && isMain(function));
        Set<String> named = new HashSet<>(unit.linkage().exposed());
        if (library) {
            named.addAll(unit.linkage().defined());
        }
        if (named.isEmpty() && !library) {
            return;
        }
        functions()
                .filter(function -> function.unit() == number
                        ? named.contains(model(function).name())
                                || (library && model(function).external())
                        : named.contains(model(function).name())
                                && model(function).external())
                .forEach(this::expose);
        exposeExternals(Set.of(number), variable -> named.contains(variable.name()));
    }

    /** Among the external variables, and all in memory of the given units. */
    private void exposeExternals(Set<Integer> whollyIn, Predicate<Variable> wanted) {
        for (int unit = 0; unit < program.units().size(); unit++) {
            List<Variable> variables = program.units().get(unit).variables();
            for (int index = 0; index < variables.size(); index++) {
                Variable variable = variables.get(index);
                boolean nameable = Stores.isExternal(variable)
                        || (whollyIn.contains(unit)
                                && variable.inMemory()
                                && (variable.addressTaken() || variable.region() == Unit.NONE));
                if (nameable && wanted.test(variable)) {
                    flows.escaped.add(flows.stores.variable(new Ref(unit, index), List.of()));
                }
            }
        }
    }

    void expose(Ref function) {
        if (!isMain(model(function))) {
            flows.escaped.add(flows.stores.number(new Store.Code(new Target.Defined(function))));
        }
    }

    boolean isAlias(Ref variable) {
        List<String> aliases = program.unit(variable).linkage().aliases();
        return !aliases.isEmpty() && aliases.contains(program.variable(variable).name());
    }

    Stream<Ref> functions() {
        return IntStream.range(0, program.units().size())
                .boxed()
                .flatMap(unit -> IntStream.range(
                                0, program.units().get(unit).regions().size())
                        .mapToObj(region -> new Ref(unit, region)))
                .filter(region -> program.region(region) instanceof Region.Function);
    }

    private void callFromOutside(int object) {
        if (flows.stores.get(object) instanceof Store.Code code && code.function() instanceof Target.Defined defined) {
            Instance instance = flows.instance(defined.function());
            instance.parameters().stream()
                    .filter(parameter -> {
                        Type type = program.variable(defined.function().sibling(parameter))
                                .type();
                        return !type.isInteger() || Ranges.bits(type) >= Long.SIZE;
                    })
                    .forEach(parameter -> instance.scalar(parameter).from(flows.escaped));
            flows.escaped.from(instance.result());
            flows.rest.from(flows.escaped);
        }
    }

    private Region.Function model(Ref function) {
        return (Region.Function) program.region(function);
    }

    private static boolean isMain(Region.Function function) {
        return function.external() && function.name().equals(MAIN);
    }
}
