package advise.flow;

import advise.library.Effect;
import advise.library.Library;
import advise.library.LibraryFunction;
import advise.model.Block;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which functions a call may reach, and what they may do on any input. */
public final class CallGraph {
    /** Something that a function, or one that it calls, may do. */
    public enum Trait {
        /** Changes anything but its own variables. */
        WRITES,
        /** Stores a pointer that outlives the call. */
        KEEPS_POINTERS,
        USES_LIBRARY
    }

    private static final Set<Trait> ANYTHING = Set.of(Trait.values());

    private final Program program;
    private final Map<String, List<Ref>> exported = new HashMap<>();
    private final Map<Ref, Set<Trait>> traits = new HashMap<>();

    public CallGraph(Program program) {
        this.program = program;
        for (int number = 0; number < program.units().size(); number++) {
            Unit unit = program.units().get(number);
            for (int region = 0; region < unit.regions().size(); region++) {
                if (unit.regions().get(region) instanceof Region.Function function && function.external()) {
                    for (String name : unit.compilation().namesOf(function.name())) {
                        exported.computeIfAbsent(name, key -> new ArrayList<>()).add(new Ref(number, region));
                    }
                }
            }
        }
    }

    public Program program() {
        return program;
    }

    /** The traced functions that a call names: several where the program has several executables. */
    public List<Ref> definitions(Ref call) {
        return definitions(call.unit(), program.call(call).callee());
    }

    public List<Ref> definitions(int unit, Callee callee) {
        return switch (callee.kind()) {
            case TRACED -> List.of(new Ref(unit, callee.region()));
            case EXTERNAL -> exported.getOrDefault(callee.name(), List.of());
            default -> List.of();
        };
    }

    /** The library table's row for the call. */
    public Optional<LibraryFunction> model(Ref call) {
        Callee callee = program.call(call).callee();
        return callee.kind() == Callee.Kind.LIBRARY ? Library.find(callee.name()) : Optional.empty();
    }

    public boolean may(Ref call, Trait trait) {
        return traitsOfCall(call).contains(trait);
    }

    /** Whether the call may go to a function that it does not name. */
    boolean isIndirect(Ref call) {
        return definitions(call).isEmpty()
                && model(call).map(CallGraph::callsBack).orElse(true);
    }

    /** The traced functions that a pointer, or untraced code that was given one, may reach. */
    public List<Ref> functionsPointedTo() {
        List<Ref> functions = new ArrayList<>();
        for (int unit = 0; unit < program.units().size(); unit++) {
            for (Callee target : program.units().get(unit).targets()) {
                functions.addAll(definitions(unit, target));
            }
        }
        return functions;
    }

    List<Ref> callsIn(Ref function) {
        return blocks(function).stream()
                .flatMap(block -> Step.of(block).stream())
                .flatMap(Step::walk)
                .filter(Expr.Invoke.class::isInstance)
                .map(invoke -> function.sibling(((Expr.Invoke) invoke).call()))
                .toList();
    }

    private Set<Trait> traitsOfCall(Ref call) {
        List<Ref> definitions = definitions(call);
        if (definitions.isEmpty()) {
            return model(call).map(CallGraph::traitsOfModel).orElse(ANYTHING);
        }
        Set<Trait> union = EnumSet.noneOf(Trait.class);
        for (Ref definition : definitions) {
            union.addAll(traitsOfFunction(definition));
        }
        return union;
    }

    private Set<Trait> traitsOfFunction(Ref function) {
        // A recursive call meets this entry, and so is taken to do anything.
        Set<Trait> known = traits.putIfAbsent(function, ANYTHING);
        if (known != null) {
            return known;
        }
        Set<Trait> found = EnumSet.noneOf(Trait.class);
        for (Block block : blocks(function)) {
            block.instructions().forEach(instruction -> addStore(program.unit(function), instruction, found));
        }
        for (Ref call : callsIn(function)) {
            found.addAll(traitsOfCall(call));
        }
        traits.put(function, found);
        return found;
    }

    private static void addStore(Unit unit, Instruction instruction, Set<Trait> found) {
        if (instruction instanceof Instruction.Assign assign && assign.target() instanceof Expr.Memory target) {
            if (target.site() == Unit.NONE || !inOwnFrame(unit, unit.sites().get(target.site()))) {
                found.add(Trait.WRITES);
                if (target.type() == Type.POINTER || target.type() == Type.RECORD) {
                    found.add(Trait.KEEPS_POINTERS);
                }
            }
        }
    }

    private static boolean inOwnFrame(Unit unit, Site site) {
        return site.root() != Unit.NONE
                && site.shape() != Site.Shape.INDIRECT
                && automatic(unit.variables().get(site.root()));
    }

    /** Whether each call of the variable's function has its own. */
    public static boolean automatic(Variable variable) {
        return switch (variable.storage()) {
            case TEMPORARY, PARAMETER, LOCAL -> true;
            case STATIC, EXTERNAL, THREAD_LOCAL -> false;
        };
    }

    private static Set<Trait> traitsOfModel(LibraryFunction function) {
        if (callsBack(function) || function.effects().stream().anyMatch(Effect.State.class::isInstance)) {
            return ANYTHING;
        }
        return function.effects().stream()
                        .allMatch(effect -> effect instanceof Effect.Read || effect instanceof Effect.Cost)
                ? Set.of(Trait.USES_LIBRARY)
                : Set.of(Trait.USES_LIBRARY, Trait.WRITES);
    }

    private static boolean callsBack(LibraryFunction function) {
        return function.effects().stream().anyMatch(Effect.Callback.class::isInstance);
    }

    private List<Block> blocks(Ref function) {
        return ((Region.Function) program.region(function)).blocks();
    }
}
