package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Site;
import advise.model.Stride;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.parallel.draft.LoopCode;
import advise.profile.Access;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The routes of all accesses that a loop may make. Local pointers and parameters stand for all that they are ever given. */
final class Routes {
    private final Reach reach;
    private final Program program;
    private final Ref loop;
    private final Map<String, Ref> externals = new HashMap<>();
    private final Map<Ref, Set<Route>> bySite = new HashMap<>();
    private final Map<Ref, Expr.Memory> memories = new HashMap<>();
    private final Set<List<Ref>> open = new HashSet<>();

    Routes(Reach reach) {
        this.reach = reach;
        program = reach.graph().program();
        loop = reach.regions().get(0);
        List<Reach.Use> uses = reach.uses().toList();
        for (Reach.Use use : uses) {
            if (use.expr() instanceof Expr.Memory memory) {
                add(use.region(), memory);
            }
        }
        reach.regions()
                .forEach(region -> assignments(region).forEach(assign -> {
                    if (assign.target() instanceof Expr.Memory memory) {
                        add(region, memory);
                    }
                }));
        reach.sites()
                .distinct()
                .filter(site -> !bySite.containsKey(site))
                .toList()
                .forEach(site -> bySite.put(site, ofArgument(site, uses)));
    }

    Set<Route> of(Ref site) {
        return bySite.getOrDefault(site, Set.of(Route.UNKNOWN));
    }

    /** Those of all accesses, or of all writes. */
    Stream<Route> all(boolean writes) {
        return bySite.entrySet().stream()
                .filter(entry -> !writes || program.site(entry.getKey()).kind() != Site.Kind.READ)
                .flatMap(entry -> entry.getValue().stream());
    }

    /** The one of an external variable's entries that routes start from. */
    Ref canonical(Ref variable) {
        Variable found = program.variable(variable);
        return found.storage() == Variable.Storage.EXTERNAL
                ? externals.computeIfAbsent(found.name(), name -> variable)
                : variable;
    }

    /** The same, for a variable that the loop names. */
    Ref canonical(Symbol.Variable variable, LoopCode code) {
        return IntStream.range(0, program.unit(loop).variables().size())
                .mapToObj(loop::sibling)
                .filter(ref -> program.variable(ref).name().equals(Tokens.readable(variable.name()))
                        && code.scope().lookup(ref, code.context().project()).equals(Optional.of(variable)))
                .findFirst()
                .map(this::canonical)
                .orElseThrow(
                        () -> new Declined("each thread needs its own " + variable.name() + ", which is not traced"));
    }

    Addresses addresses() {
        return new Addresses(this, reach);
    }

    boolean isWrite(Access access) {
        return program.site(access.site()).kind() != Site.Kind.READ;
    }

    /** Whether the accesses take the memory for what its declaration says it is. */
    boolean allHaveType(List<Access> accesses, CType type) {
        return accesses.stream()
                .flatMap(access -> Stream.ofNullable(memories.get(access.site())))
                .allMatch(memory -> memory.bytes() == Constants.sizeOf(type).orElse(0)
                        && memory.type().isFloating() == type instanceof CType.Floating);
    }

    private void add(Ref region, Expr.Memory memory) {
        Ref site = region.sibling(memory.site());
        if (memory.site() != Unit.NONE) {
            memories.put(site, memory);
            bySite.computeIfAbsent(site, key -> new HashSet<>()).addAll(of(region, memory.address()));
        }
    }

    /** The access of a library call goes through one of its arguments, which starts from the same variable. */
    private Set<Route> ofArgument(Ref ref, List<Reach.Use> uses) {
        Site site = program.site(ref);
        Set<Route> routes = uses.stream()
                .filter(use -> use.region().unit() == ref.unit()
                        && use.expr() instanceof Expr.Invoke invoke
                        && program.call(ref.sibling(invoke.call())).statement() == site.statement()
                        && reach.graph().definitions(ref.sibling(invoke.call())).isEmpty())
                .flatMap(use -> use.expr().operands().stream()
                        .filter(argument -> argument.type() == Type.POINTER && isNamed(argument, site))
                        .flatMap(argument -> of(use.region(), argument).stream()))
                .map(Route::moved)
                .collect(toSet());
        return routes.isEmpty() ? Set.of(Route.UNKNOWN) : routes;
    }

    private static boolean isNamed(Expr argument, Site site) {
        Expr base = argument;
        while (!base.operands().isEmpty()) {
            if (base instanceof Expr.Member member
                    && !List.of(site.name().split("\\.|->")).contains(member.name())) {
                return false;
            }
            base = base.operands().get(0);
        }
        return (base instanceof Expr.AddressOf address ? address.variable() : Expressions.variable(base))
                == site.root();
    }

    Set<Route> of(Ref region, Expr pointer) {
        int variable = Expressions.variable(pointer);
        if (variable != Unit.NONE && (pointer instanceof Expr.Scalar || isInner(region, variable))) {
            return valuesOf(region, variable);
        } else if (pointer instanceof Expr.AddressOf address) {
            return Set.of(
                    isInner(region, address.variable())
                            ? Route.INNER
                            : Route.to(canonical(region.sibling(address.variable())), !region.equals(loop)));
        } else if (pointer instanceof Expr.Memory memory) {
            return map(of(region, memory.address()), route -> route.then(Route.DEREFERENCE));
        } else if (pointer instanceof Expr.Member member) {
            return map(of(region, member.base()), route -> member.name().isEmpty() ? route : route.then(member.name()));
        } else if (pointer instanceof Expr.Element element) {
            boolean stays = element.stride().form() == Stride.Form.ARRAY_SUBSCRIPT
                    || Expressions.integer(Expressions.unconverted(element.index()))
                            .equals(OptionalLong.of(0));
            return map(of(region, element.base()), route -> stays ? route : route.moved());
        } else if (pointer instanceof Expr.Invoke invoke) {
            return results(region.sibling(invoke.call()));
        } else if (Expressions.is(pointer, Operator.SELECT)) {
            return pointer.operands().stream()
                    .skip(1)
                    .flatMap(arm -> of(region, arm).stream())
                    .collect(toSet());
        } else if (Expressions.unconverted(pointer) instanceof Expr.Constant) {
            return Set.of();
        }
        return Expressions.is(pointer, Operator.CONVERT)
                        && pointer.operands().get(0).type() == Type.POINTER
                ? of(region, pointer.operands().get(0))
                : Set.of(Route.UNKNOWN);
    }

    private Set<Route> valuesOf(Ref region, int variable) {
        boolean outer = !isInner(region, variable);
        Route before = Route.to(region.sibling(variable), false).then(Route.DEREFERENCE);
        List<Expr> values = assignments(region)
                .filter(assign -> Expressions.variable(assign.target()) == variable)
                .map(Instruction.Assign::value)
                .toList();
        if (outer && values.isEmpty()) {
            return Set.of(before);
        }
        return guarded(List.of(region, region.sibling(variable)), () -> {
            Set<Route> routes = Stream.concat(
                            values.stream().flatMap(value -> of(region, value).stream()), arguments(region, variable))
                    .map(route -> program.variable(region.sibling(variable)).storage() == Variable.Storage.TEMPORARY
                            ? route
                            : route.handedOn())
                    .collect(toSet());
            boolean walks = values.stream().flatMap(Expr::walk).anyMatch(part -> part instanceof Expr.Element);
            return map(outer && routes.isEmpty() ? Set.of(before) : routes, route -> walks ? route.moved() : route);
        });
    }

    private Stream<Route> arguments(Ref region, int variable) {
        int position = program.region(region) instanceof Region.Function function
                ? function.parameters().indexOf(variable)
                : -1;
        return position < 0
                ? Stream.empty()
                : reach.uses().flatMap(use -> {
                    if (!(use.expr() instanceof Expr.Invoke invoke)
                            || !reach.targets(use.region().sibling(invoke.call()))
                                    .contains(region)) {
                        return Stream.empty();
                    }
                    boolean direct = !reach.graph()
                                    .definitions(use.region().sibling(invoke.call()))
                                    .isEmpty()
                            && position < invoke.operands().size();
                    return direct
                            ? of(use.region(), invoke.operands().get(position)).stream()
                            : Stream.of(Route.UNKNOWN);
                });
    }

    private Set<Route> results(Ref call) {
        List<Ref> functions = reach.graph().definitions(call);
        if (functions.isEmpty()) {
            return Set.of(Pointees.allocates(call, reach.graph()) ? Route.INNER : Route.UNKNOWN);
        }
        return functions.stream()
                .flatMap(function -> guarded(
                        List.of(function),
                        () -> Pointees.returned(function, program)
                                .flatMap(value -> of(function, value).stream())
                                .collect(toSet()))
                        .stream())
                .collect(toSet());
    }

    /** A cycle adds no route. */
    private Set<Route> guarded(List<Ref> question, Supplier<Set<Route>> answer) {
        if (!open.add(question)) {
            return Set.of();
        }
        Set<Route> routes = answer.get();
        open.remove(question);
        return routes;
    }

    private boolean isInner(Ref region, int index) {
        Variable variable = program.variable(region.sibling(index));
        return CallGraph.automatic(variable)
                && (!region.equals(loop)
                        || variable.storage() == Variable.Storage.TEMPORARY
                        || program.unit(loop).encloses(loop.index(), variable.region()));
    }

    Stream<Instruction.Assign> assignments(Ref region) {
        return reach.blocks(region)
                .flatMap(block -> block.instructions().stream())
                .filter(Instruction.Assign.class::isInstance)
                .map(Instruction.Assign.class::cast);
    }

    private static Set<Route> map(Set<Route> routes, UnaryOperator<Route> change) {
        return routes.stream().map(change).collect(toSet());
    }
}
