package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.library.Effect;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a pointer in a loop's extent back to an expression that has one value throughout the loop. */
final class Pointers {
    private static final int DEEPEST = 12;
    private static final Set<Optional<Handle>> UNKNOWN = Set.of(Optional.empty());

    private final Candidate loop;
    private final Map<Handle, Boolean> steady = new HashMap<>();
    private final Map<Ref, Map<Integer, Expr>> addresses = new HashMap<>();
    private final ProfiledCode code;
    private final Map<Ref, List<Ref>> callers = new HashMap<>();
    private final Map<Ref, List<Instruction.Assign>> assignments = new HashMap<>();

    Pointers(Candidate loop) {
        this.loop = loop;
        code = loop.code();
        Stream.concat(Stream.of(loop.ref()), code.entered(loop.ref(), call -> false).stream())
                .flatMap(region -> code.callsIn(region).stream())
                .filter(code::ran)
                .forEach(call -> code.graph()
                        .definitions(call)
                        .forEach(callee -> callers.computeIfAbsent(callee, key -> new ArrayList<>())
                                .add(call)));
    }

    /** The handle on the object of a site, as reached through those of the loop's own calls that pass; none unless it is just one. */
    Optional<Handle> of(Ref site, Predicate<Ref> through) {
        Ref function = code.functionOfSite(site);
        Expr address = addresses.computeIfAbsent(function, this::addressesIn).get(site.index());
        Set<Optional<Handle>> found = address == null ? UNKNOWN : new Search(through).object(function, address);
        return found.size() == 1 ? found.iterator().next().filter(this::isSteady) : Optional.empty();
    }

    /** By site. Those of library calls have none. */
    private Map<Integer, Expr> addressesIn(Ref function) {
        return Stream.concat(
                        code.steps(function).flatMap(Step::walk),
                        assignmentsIn(function).stream().map(Instruction.Assign::target))
                .filter(Expr.Memory.class::isInstance)
                .map(Expr.Memory.class::cast)
                .collect(Collectors.toMap(Expr.Memory::site, Expr.Memory::address, (one, other) -> one));
    }

    List<Instruction.Assign> assignmentsIn(Ref function) {
        return assignments.computeIfAbsent(
                function,
                key -> code.function(function).blocks().stream()
                        .filter(block -> code.profile().count(function.sibling(block.counter())) > 0)
                        .flatMap(block -> block.instructions().stream())
                        .filter(Instruction.Assign.class::isInstance)
                        .map(Instruction.Assign.class::cast)
                        .toList());
    }

    /** Whether the loop leaves the handle's variable and members alone, but for growing the block. */
    boolean isSteady(Handle handle) {
        return steady.computeIfAbsent(handle, this::isLeftAlone);
    }

    private boolean isLeftAlone(Handle handle) {
        Set<String> links = Set.copyOf(List.of(handle.members().split("->|\\.", -1)));
        Variable root = code.program().variable(handle.variable());
        return (handle.address() && handle.members().isEmpty())
                || loop.observed().accesses().keySet().stream().noneMatch(access -> {
                    Site site = code.program().site(access.site());
                    String last = site.name()
                            .substring(Math.max(
                                            site.name().lastIndexOf('>'),
                                            site.name().lastIndexOf('.'))
                                    + 1);
                    boolean isRoot = access.data() instanceof Data.Named named
                            && code.program().variable(named.variable()).name().equals(root.name())
                            && (root.type() == Type.POINTER || site.shape() == Site.Shape.WHOLE);
                    return site.kind() == Site.Kind.WRITE
                            && (isRoot || (links.contains(last) && storesLink(access.site())))
                            && !regrows(access.site().sibling(site.statement()), code.functionOfSite(access.site()));
                });
    }

    private boolean storesLink(Ref site) {
        return assignmentsIn(code.functionOfSite(site)).stream()
                .anyMatch(assign -> assign.target() instanceof Expr.Memory target
                        && target.site() == site.index()
                        && target.type() == Type.POINTER
                        && target.address() instanceof Expr.Member);
    }

    /** Whether the statement calls realloc, directly or not. */
    boolean regrows(Ref statement, Ref function) {
        return code.callsIn(function).stream()
                .filter(call -> code.program().call(call).statement() == statement.index())
                .anyMatch(call -> code.leadsTo(call, Effect.Move.class::isInstance));
    }

    /** An address without the steps that keep it within its object. */
    static Expr base(Expr address) {
        Expr plain = Expressions.unconverted(address);
        return plain instanceof Expr.Member || plain instanceof Expr.Element
                ? base(plain.operands().get(0))
                : plain;
    }

    /** An empty handle stands for a value that has none. */
    private final class Search {
        private final Predicate<Ref> through;
        private final Set<Ref> visiting = new HashSet<>();

        Search(Predicate<Ref> through) {
            this.through = through;
        }

        Set<Optional<Handle>> object(Ref function, Expr address) {
            return value(function, base(address), false);
        }

        /** Unless it must be {@code exact}, any pointer into the same object will do. */
        private Set<Optional<Handle>> value(Ref function, Expr wrapped, boolean exact) {
            Expr pointer = exact ? Expressions.unconverted(wrapped) : base(wrapped);
            if (pointer instanceof Expr.AddressOf address) {
                return Set.of(Optional.of(Handle.addressOf(function.sibling(address.variable()))));
            } else if (pointer instanceof Expr.Member member) {
                return map(value(function, member.base(), true), handle -> Optional.of(handle.member(member.name())));
            } else if (pointer instanceof Expr.Memory load) {
                return map(value(function, load.address(), true), Handle::loaded);
            }
            return pointer instanceof Expr.Scalar scalar ? variable(function, scalar.variable(), exact) : UNKNOWN;
        }

        private Set<Optional<Handle>> variable(Ref function, int index, boolean exact) {
            Ref variable = function.sibling(index);
            List<Instruction.Assign> definitions = assignmentsIn(function).stream()
                    .filter(assign -> assign.target() instanceof Expr.Scalar target && target.variable() == index)
                    .toList();
            if (function.equals(loop.function()) && isFixedByLoop(index, definitions)) {
                return Set.of(Optional.of(Handle.valueOf(variable)));
            } else if (visiting.size() > DEEPEST || !visiting.add(variable)) {
                return visiting.size() > DEEPEST ? UNKNOWN : Set.of();
            }
            Set<Optional<Handle>> found = new HashSet<>();
            definitions.forEach(assign -> found.addAll(value(function, assign.value(), exact)));
            int position = code.function(function).parameters().indexOf(index);
            if (position >= 0) {
                found.addAll(arguments(function, position, exact));
            }
            visiting.remove(variable);
            return found;
        }

        private boolean isFixedByLoop(int variable, List<Instruction.Assign> definitions) {
            Unit unit = loop.graph().unit();
            return !loop.blocks().declares(variable)
                    && definitions.stream()
                            .filter(assign -> unit.encloses(
                                    loop.ref().index(),
                                    unit.statements().get(assign.statement()).region()))
                            .allMatch(assign -> regrows(loop.ref().sibling(assign.statement()), loop.function()));
        }

        private Set<Optional<Handle>> arguments(Ref function, int position, boolean exact) {
            List<Ref> calls = callers.getOrDefault(function, List.of());
            Set<Optional<Handle>> found = new HashSet<>(calls.isEmpty() ? UNKNOWN : Set.of());
            calls.stream()
                    .filter(call -> !code.functionOfCall(call).equals(loop.function()) || through.test(call))
                    .forEach(call -> {
                        List<Expr> arguments = code.arguments(call);
                        found.addAll(
                                position < arguments.size()
                                        ? value(code.functionOfCall(call), arguments.get(position), exact)
                                        : UNKNOWN);
                    });
            return found;
        }

        private static Set<Optional<Handle>> map(
                Set<Optional<Handle>> handles, Function<Handle, Optional<Handle>> step) {
            return handles.stream().map(handle -> handle.flatMap(step)).collect(Collectors.toSet());
        }
    }
}
