package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Advice;
import advise.findings.Role;
import advise.flow.CallGraph;
import advise.model.Variable;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Nodes;
import advise.source.Project;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Private data that several variables lead to, or that a pointer leads into the middle of. Each thread but the first
 * copies the whole block, and moves every such pointer to the same place in its copy, which keeps any aliasing as it is.
 */
final class Family {
    private record Member(Ref root, Symbol.Variable variable, boolean inCallee) {}

    private final List<Advice.Copy> copies;
    private final Routes routes;
    private final Draft draft;
    private final LoopCode loop;
    private final String name;

    /** The copies are all those of one object. */
    Family(List<Advice.Copy> copies, Routes routes, Draft draft) {
        this.copies = copies;
        this.routes = routes;
        this.draft = draft;
        loop = draft.loop();
        name = copies.get(0).roles().get(0).name();
    }

    void write(Set<String> keptScalars) {
        List<Member> members = copies.stream()
                .flatMap(copy -> Need.routes(copy, routes, loop).stream())
                .collect(Collectors.groupingBy(Route::root, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::member)
                .toList();
        Predicate<Route> within =
                route -> members.stream().anyMatch(member -> route.isUnder(member.root(), steps(member)));
        Set<Access> served =
                copies.stream().flatMap(copy -> copy.accesses().stream()).collect(toSet());
        Data object = copies.get(0).accesses().get(0).data();
        List<Access> others = loop.observed().accesses().keySet().stream()
                .filter(access -> access.data().equals(object) && !served.contains(access))
                .toList();
        if (has(Role.REDUCTION)
                || others.stream().anyMatch(routes::isWrite)
                || routes.addresses().showsAddress(within, keptScalars)) {
            throw declined();
        }
        String start = draft.fresh("shared_" + members.get(0).variable().name());
        String bytes = draft.fresh(members.get(0).variable().name() + "_bytes");
        String mine = draft.fresh("my_" + members.get(0).variable().name() + "_block");
        locate(members, start, bytes);
        boolean copied = has(Role.FIRSTPRIVATE) || has(Role.LASTPRIVATE) || !others.isEmpty();
        draft.add(
                Slot.SETUP,
                "void *" + mine + " = advise_thread() == 0 ? " + start + " : "
                        + (copied ? "advise_copy(" + start + ", " : "advise_alloc(") + bytes + ");");
        members.forEach(member -> bind(member, mine, start + ", " + bytes + ", " + mine));
        draft.add(Slot.SETUP, copied ? List.of("#pragma omp barrier") : List.of());
        String worker = "if (advise_thread() != 0) ";
        draft.add(
                Slot.COPY_BACK,
                has(Role.LASTPRIVATE)
                        ? List.of(worker + "advise_assign(" + start + ", " + mine + ", " + bytes + ");")
                        : List.of());
        draft.add(Slot.TEARDOWN, worker + "advise_free(" + mine + ");");
    }

    private boolean has(Role role) {
        return copies.stream().flatMap(copy -> copy.roles().stream()).anyMatch(given -> given.role() == role);
    }

    private Declined declined() {
        return new Declined(
                "each thread needs its own " + name + ", which the loop reaches in more than one way",
                Replicas.DECLARE_INSIDE);
    }

    private static List<String> steps(Member member) {
        return member.variable().type() instanceof CType.Pointer ? List.of(Route.DEREFERENCE) : List.of();
    }

    private Member member(List<Route> ofRoot) {
        Route first = ofRoot.get(0);
        Symbol.Variable variable = Optional.of(first)
                .filter(route -> route.kind() == Route.Kind.OUTER)
                .flatMap(route ->
                        loop.scope().lookup(route.root(), loop.context().project()))
                .filter(found -> !Assigned.assigns(loop.statement(), found)
                        && !found.type().qualifiers().isConst())
                .orElseThrow(this::declined);
        var member = new Member(
                first.root(),
                variable,
                variable.storage() != Symbol.Storage.AUTOMATIC
                        && loop.reach()
                                .callees()
                                .variables()
                                .map(routes::canonical)
                                .anyMatch(first.root()::equals));
        boolean fits = variable.type() instanceof CType.Pointer
                || (variable.type() instanceof CType.Array && !member.inCallee());
        if (!fits || !ofRoot.stream().allMatch(route -> route.toObject().equals(steps(member)))) {
            throw declined();
        }
        return member;
    }

    /** Declares where the block starts and how long it is. */
    private void locate(List<Member> members, String start, String bytes) {
        CallGraph graph = loop.reach().graph();
        List<String> arrays = members.stream()
                .filter(member -> steps(member).isEmpty())
                .map(member -> member.variable().name())
                .toList();
        String first = arrays.stream()
                .findFirst()
                .or(() -> members.stream()
                        .filter(member -> new Pointees(member.root(), steps(member), graph).isWholeBlock())
                        .map(member -> member.variable().name())
                        .findFirst())
                .orElseGet(() -> remember(members.get(0)));
        draft.add(
                Slot.BEFORE,
                "void *const " + start + " = " + first + ";",
                "const advise_size_t " + bytes + " = "
                        + (arrays.isEmpty() ? "advise_block_size(" + first + ")" : "sizeof " + first) + ";");
    }

    /** A pointer that is allocated and then moved gets a companion, which stays at the start of the block. */
    private String remember(Member member) {
        Symbol.Variable pointer = member.variable();
        Code code = loop.code();
        Project project = loop.context().project();
        Statement.Declarator declarator = loop.scope().declarator(pointer).orElseThrow(this::declined);
        boolean alone = project.program().units().stream()
                .filter(unit -> pointer.linkage() == Symbol.Linkage.EXTERNAL && !unit.equals(code.model()))
                .flatMap(unit -> unit.variables().stream())
                .noneMatch(other -> other.storage() == Variable.Storage.EXTERNAL
                        && other.name().equals(pointer.name()));
        if (!alone
                || project.program().variable(member.root()).addressTaken()
                || !declarator.initializer().stream()
                        .allMatch(value -> value instanceof Expression given && isAllocation(given))) {
            throw declined();
        }
        String start = project.freshName(pointer.name() + "_start");
        boolean automatic = pointer.storage() == Symbol.Storage.AUTOMATIC;
        Statement.Declaration declaration = loop.scope().declaration(pointer).orElseThrow(this::declined);
        draft.edit(loop.excerpt(declaration)
                .linesAfter(List.of((automatic ? "" : "static ") + "void *" + start
                        + (automatic ? " = " + (declarator.initializer().isPresent() ? pointer.name() : "0") : "")
                        + ";"))
                .onlyOnce());
        for (FunctionDefinition function : code.syntax().functions()) {
            Nodes.all(function, Expression.Assignment.class)
                    .filter(assignment -> Assigned.is(assignment.left(), pointer)
                            && assignment.operator().isEmpty())
                    .forEach(assignment -> {
                        List<Node> around = Nodes.around(assignment, function);
                        if (!isAllocation(assignment.right())
                                || function.last() < declaration.first()
                                || !(around.get(around.size() - 1) instanceof Statement.ExpressionStatement statement)
                                || !(around.get(around.size() - 2) instanceof Statement.Compound)) {
                            throw declined();
                        }
                        draft.edit(loop.lines(statement)
                                .linesAfter(List.of(start + " = " + pointer.name() + ";"))
                                .onlyOnce());
                    });
        }
        return start;
    }

    private static boolean isAllocation(Expression value) {
        if (value.unwrapped() instanceof Expression.Cast cast) {
            return isAllocation(cast.operand());
        }
        return Constants.fold(value).equals(OptionalLong.of(0))
                || (value.unwrapped() instanceof Expression.Call call
                        && call.function()
                                .filter(function ->
                                        function.isSystem() && function.name().matches("[mc]alloc"))
                                .isPresent());
    }

    private void bind(Member member, String mine, String blocks) {
        String text = member.variable().name();
        if (steps(member).isEmpty()) {
            Holder holder = Holder.ofVariable(
                    member.variable(), Need.of(copies.get(0).roles(), Route.to(member.root(), false), List.of()), loop);
            if (holder.isUsedWhole(loop)) {
                throw declined();
            }
            String copy = draft.fresh("my_" + text);
            holder.replace(copy, draft);
            draft.add(Slot.SETUP, loop.scope().declarePointer(holder.asVariable(), text, copy) + " = " + mine + ";");
            return;
        }
        if (member.inCallee()) {
            ThreadPrivate.declare(member.root(), List.of(), draft);
        }
        draft.add(Slot.REGION_CLAUSE, (member.inCallee() ? "copyin(" : "firstprivate(") + text + ")");
        draft.add(Slot.SETUP, text + " = advise_moved(" + text + ", " + blocks + ");");
    }
}
