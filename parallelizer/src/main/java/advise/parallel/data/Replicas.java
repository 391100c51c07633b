package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import advise.findings.Advice;
import advise.findings.Edit;
import advise.findings.Reliance;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.model.Site;
import advise.parallel.Declined;
import advise.parallel.Permission;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives all data of a loop its roles: by a clause where that is right for every input and build, and else by a copy. */
public final class Replicas {
    static final String DECLARE_INSIDE =
            "Declare or allocate it inside the loop, and pass it to the functions that use it.";

    private final Draft draft;
    private final LoopCode loop;
    private final Advice advice;
    private final Set<String> computed;
    private final Routes routes;

    private Replicas(Advice advice, Set<String> computed, Draft draft) {
        this.advice = advice;
        this.computed = computed;
        this.draft = draft;
        loop = draft.loop();
        routes = new Routes(loop.reach());
    }

    /** The {@code computed} variables are set anew in each iteration, by the caller: they only need to be private. */
    public static void give(Advice advice, List<Reliance> reliances, Set<String> computed, Draft draft) {
        var replicas = new Replicas(advice, computed, draft);
        List<Need> needs = replicas.clauses();
        Predicate<Route> constructed = Instances.give(reliances, advice, replicas.routes, draft);
        List<Advice.Copy> copies = advice.copies().stream()
                .filter(copy -> !copy.accesses().stream()
                        .allMatch(access -> reliances.stream()
                                        .anyMatch(
                                                reliance -> reliance.workspace().contains(access.data()))
                                || replicas.routes.of(access.site()).stream().anyMatch(constructed)))
                .map(replicas::plain)
                .toList();
        needs.forEach(need -> replicas.copy(List.of(need)));
        replicas.related(copies).forEach(replicas::serve);
    }

    /** The copies in sets that have neither an object nor a variable in common. */
    private List<List<Advice.Copy>> related(List<Advice.Copy> copies) {
        Map<Set<Object>, List<Advice.Copy>> sets = new LinkedHashMap<>();
        for (Advice.Copy copy : copies) {
            Set<Object> keys = new HashSet<>(List.of(copy.accesses().get(0).data()));
            Need.routes(copy, routes, loop).stream()
                    .filter(route -> route.kind() == Route.Kind.OUTER)
                    .forEach(route -> keys.add(route.root()));
            List<Advice.Copy> members = new ArrayList<>();
            for (Set<Object> other : sets.keySet().stream()
                    .filter(known -> !Collections.disjoint(known, keys))
                    .toList()) {
                members.addAll(Objects.requireNonNull(sets.remove(other)));
                keys.addAll(other);
            }
            members.add(copy);
            sets.put(keys, members);
        }
        return List.copyOf(sets.values());
    }

    /** Tries the ways from the best to the last resort. If all fail, the first has the reason that tells most. */
    private void serve(List<Advice.Copy> copies) {
        Map<Boolean, List<Advice.Copy>> reduced = copies.stream()
                .collect(Collectors.partitioningBy(
                        copy -> copy.roles().get(0).operator().isPresent()));
        Optional<Declined> reason = draft.attempt(() -> byHolders(copies));
        boolean oneObject = copies.stream()
                        .map(copy -> copy.accesses().get(0).data())
                        .distinct()
                        .count()
                == 1;
        if (reason.isEmpty()
                || (oneObject
                        && draft.attempt(() -> new Family(copies, routes, draft).write(keptScalars()))
                                .isEmpty())) {
            return;
        }
        List<Access> updates = reduced.getOrDefault(true, List.of()).stream()
                .flatMap(copy -> copy.accesses().stream())
                .toList();
        if (updates.isEmpty()
                || !standsAlone(updates)
                || draft.attempt(() -> Atomics.protect(updates, draft)).isPresent()) {
            throw reason.get();
        }
        byHolders(reduced.getOrDefault(false, List.of()));
    }

    /** A write that met no other in the runs is not among the accesses, and yet may be one more update on another input. */
    private boolean standsAlone(List<Access> accesses) {
        Set<Ref> sites = accesses.stream().map(Access::site).collect(toSet());
        Set<Route> served =
                sites.stream().flatMap(site -> routes.of(site).stream()).collect(toSet());
        return loop.context().options().trustProfile()
                || loop.reach()
                        .sites()
                        .filter(site -> !sites.contains(site)
                                && loop.reach().graph().program().site(site).kind() != Site.Kind.READ)
                        .flatMap(site -> routes.of(site).stream())
                        .noneMatch(route -> route.kind() == Route.Kind.UNKNOWN
                                || served.stream().anyMatch(other -> route.isUnder(other.root(), other.steps())));
    }

    private void byHolders(List<Advice.Copy> copies) {
        copies.stream()
                .map(copy -> Need.of(copy, routes, loop))
                .collect(Collectors.groupingBy(need -> need.route().root(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(this::copy);
    }

    /** The variables whose values outlive an iteration. */
    private Set<String> keptScalars() {
        return advice.clauses().stream()
                .filter(role -> role.role() != Role.PRIVATE)
                .map(VariableRole::name)
                .collect(toSet());
    }

    private Advice.Copy plain(Advice.Copy copy) {
        String name = copy.roles().get(0).name();
        return computed.contains(name) && copy.roles().get(0).operator().isEmpty()
                ? new Advice.Copy(List.of(VariableRole.of(name, Role.PRIVATE)), copy.accesses())
                : copy;
    }

    /** Writes the clauses that will do, and returns what is left of the advisor's. */
    private List<Need> clauses() {
        List<Need> needs = new ArrayList<>();
        List<String> onStack = new ArrayList<>();
        Map<String, List<VariableRole>> byName = advice.clauses().stream()
                .filter(role -> !computed.contains(role.name()))
                .collect(Collectors.groupingBy(VariableRole::name, LinkedHashMap::new, Collectors.toList()));
        byName.forEach((name, roles) -> {
            Symbol.Variable variable =
                    loop.scope().lookup(name).orElseThrow(() -> new Declined("no clause can name " + name));
            boolean grows = hasSizeByMacro(variable);
            if (variable.type().hasVariableSize()
                    || (grows && variable.storage() != Symbol.Storage.AUTOMATIC)
                    || advice.edits().contains(Edit.of(Edit.Kind.TRUTH_VALUE, name))) {
                needs.add(Need.of(roles, Route.to(routes.canonical(variable, loop), false), List.of()));
            } else {
                roles.forEach(draft::clause);
                onStack.addAll(grows ? List.of("sizeof " + variable.name()) : List.of());
                initialize(variable, roles);
            }
        });
        if (!onStack.isEmpty()) {
            draft.add(Slot.CHECK, ThreadPrivate.fitsOnStack(String.join(" + ", onStack), 1, loop.code()));
        }
        advice.edits().stream()
                .filter(edit -> edit.kind() == Edit.Kind.BEHIND_POINTER
                        && advice.copies().stream()
                                .noneMatch(copy -> copy.roles().equals(edit.roles())))
                .forEach(edit -> needs.add(Need.of(
                        edit.roles(),
                        Route.to(
                                        routes.canonical(
                                                loop.scope()
                                                        .lookup(edit.subject())
                                                        .orElseThrow(() -> new Declined(
                                                                "each thread needs its own " + edit.subject())),
                                                loop),
                                        false)
                                .then(Route.DEREFERENCE),
                        List.of())));
        return needs;
    }

    private boolean hasSizeByMacro(Symbol.Variable variable) {
        return variable.type() instanceof CType.Array
                && loop.scope()
                        .declarator(variable)
                        .filter(declarator -> ThreadPrivate.hasLiteralSize(declarator, loop.code()))
                        .isEmpty();
    }

    /** Compilers warn of a variable that is copied in before it has a value, though the copy is then overwritten. */
    private void initialize(Symbol.Variable variable, List<VariableRole> roles) {
        loop.scope()
                .declarator(variable)
                .filter(declarator -> roles.stream().anyMatch(role -> role.role() == Role.FIRSTPRIVATE)
                        && variable.storage() == Symbol.Storage.AUTOMATIC
                        && variable.type().isScalar()
                        && declarator.initializer().isEmpty())
                .flatMap(loop.code()::excerpt)
                .ifPresent(declarator -> draft.edit(declarator.after(" = 0").onlyOnce()));
    }

    private void copy(List<Need> needs) {

        Ref root = needs.get(0).route().root();
        Optional<Symbol.Variable> variable =
                loop.scope().lookup(root, loop.context().project());
        if (variable.isEmpty()) {
            ThreadPrivate.unseen(needs, draft);
            return;
        }
        List<Holder> holders = new ArrayList<>();
        Map<List<String>, Need> whole = new LinkedHashMap<>();
        for (Need need : needs) {
            if (isPartial(need, needs)) {
                if (!standsAlone(needs.stream()
                        .flatMap(other -> other.accesses().stream())
                        .toList())) {
                    throw new Declined(
                            "other elements of " + need.name() + " might need a copy on another input",
                            Permission.TRUST);
                }
                holders.addAll(Holder.ofCells(variable.get(), need, loop));
            } else {
                whole.merge(need.steps(), need, Need::plus);
            }
        }
        whole.values().forEach(need -> holders.add(Holder.of(variable.get(), need, loop)));

        for (Need need : needs) {
            if (routes.addresses().showsAddress(route -> route.isUnder(root, need.steps()), keptScalars())) {
                throw new Declined(
                        "each thread needs its own " + need.name() + ", but the loop keeps or compares its address",
                        DECLARE_INSIDE);
            }
        }
        outermost(holders).forEach(holder -> new Binding(holder, routes, draft).write());
    }

    /** Whether some access by the same route must not go to the copy, or needs another operator there. */
    private boolean isPartial(Need need, List<Need> siblings) {
        Set<Access> alike = siblings.stream()
                .filter(other -> other.reducer().equals(need.reducer()))
                .flatMap(other -> other.accesses().stream())
                .collect(toSet());
        Set<Data> objects = need.accesses().stream().map(Access::data).collect(toSet());
        Predicate<Route> same = route -> route.isUnder(need.route().root(), need.steps())
                && route.toObject().equals(need.route().toObject());
        return !need.accesses().isEmpty()
                && loop.observed().accesses().keySet().stream()
                        .filter(access -> !alike.contains(access))
                        .anyMatch(access -> objects.contains(access.data())
                                ? routes.of(access.site()).stream().anyMatch(same)
                                : routes.of(access.site()).stream().allMatch(same)
                                        && need.reducer().isEmpty()
                                        && routes.isWrite(access));
    }

    private static List<Holder> outermost(List<Holder> holders) {
        List<Holder> kept = new ArrayList<>();
        for (Holder holder :
                holders.stream().sorted(Comparator.comparingInt(Holder::length)).toList()) {
            int outer = IntStream.range(0, kept.size())
                    .filter(at -> kept.get(at).holds(holder))
                    .findFirst()
                    .orElse(-1);
            if (outer < 0) {
                kept.add(holder);
            } else {
                kept.set(outer, kept.get(outer).serving(holder));
            }
        }
        return kept;
    }
}
