package advise.parallel.data;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.parallel.Declined;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The code that makes, merges and frees one thread's copy of what a holder leads to. It follows the type from the holder
 * down to each need: through members, over the elements of arrays, and across pointers, whose targets are copied too.
 */
final class Replica {
    private static final double CYCLES_PER_BYTE = 0.15;

    private final Holder holder;
    private final Routes routes;
    private final Draft draft;
    private final Sizes sizes;
    private final Safety safety;
    private final List<String> indices = new ArrayList<>();
    private final List<String> before = new ArrayList<>();
    private final List<String> setup = new ArrayList<>();
    private final List<String> merges = new ArrayList<>();
    private final List<String> copyBack = new ArrayList<>();
    private final List<String> frees = new ArrayList<>();

    Replica(Holder holder, Routes routes, Draft draft) {
        this.holder = holder;
        this.routes = routes;
        this.draft = draft;
        sizes = new Sizes(holder, routes, draft.loop());
        safety = new Safety(holder, routes, draft);
    }

    /** The holder's object exists in each thread already. */
    void inPlace(String mine, String shared) {
        safety.requireUnshared(holder.steps());
        object(new Pair(mine, shared, holder.type(), holder.steps(), List.of()), false);
    }

    /** The holder's object goes to the heap; {@code target} declares the pointer {@code mine}, and {@code use} is the object. */
    void copyOf(String target, String mine, String use, String shared) {
        boolean array = holder.type() instanceof CType.Array;
        if (!holder.type().isComplete() || Sizes.isOpenEnded(holder)) {
            throw new Declined("the size of " + shared + " is not known here", Replicas.DECLARE_INSIDE);
        }
        boolean zeroed = allocate(target, mine, array ? shared : "&" + shared, "sizeof " + shared, holder.steps());
        object(new Pair(use, shared, holder.type(), holder.steps(), List.of()), zeroed);
    }

    /** The holder is a pointer, which {@code target} assigns or declares. */
    void behind(String target, String mine, String shared) {
        pointer(target, new Pair(mine, shared, holder.type(), holder.steps(), List.of()));
    }

    /** The holder is an array that has become a pointer. */
    void elements(String mine, String shared, String count) {
        block(mine, new Pair(mine, shared, holder.type().decayed(), holder.steps(), List.of()), Optional.of(count));
    }

    private void pointer(String target, Pair pair) {
        if (!pair.loops().isEmpty()) {
            throw new Declined(
                    "each thread needs its own " + holder.needs().get(0).name() + ", which is many blocks",
                    Replicas.DECLARE_INSIDE);
        }
        List<String> steps = pair.then(Route.DEREFERENCE);
        Optional<String> count = sizes.count(steps, pair.shared(), (CType.Pointer) pair.type());
        boolean untouched = count.isPresent()
                && needsAt(steps)
                        .allMatch(need ->
                                need.steps().equals(steps) && need.roles().equals(Set.of(Role.PRIVATE)));
        if ((!untouched && count.filter(Sizes::isSafe).isEmpty())
                || pair.steps().contains(Route.DEREFERENCE)) {
            safety.requireReachable();
            if (routes.addresses().testsForNull(holder.root(), steps) && !safety.isAlwaysReached()) {
                throw new Declined(
                        "each thread needs its own " + holder.needs().get(0).name() + ", which may be null",
                        Replicas.DECLARE_INSIDE);
            }
        }
        block(target, new Pair(pair.mine(), pair.shared(), pair.type(), steps, List.of()), count);
    }

    /** Without a count, the pointer is to one object. */
    private void block(String target, Pair pair, Optional<String> count) {
        CType element = ((CType.Pointer) pair.type()).target();
        Optional<String> named = count.map(text -> {
            String name = draft.fresh(
                    pair.shared().replaceAll(".*?(\\w+)(\\W|\\[.*])*$", "$1").replaceFirst("^shared_", "") + "_count");
            before.add("const advise_size_t " + name + " = " + text + ";");
            return name;
        });
        String bytes = named.map(name -> name + " * ").orElse("") + "sizeof *" + pair.shared();
        boolean zeroed = allocate(target, pair.mine(), pair.shared(), bytes, pair.steps());
        if (named.isEmpty()) {
            object(
                    new Pair("(*" + pair.mine() + ")", "(*" + pair.shared() + ")", element, pair.steps(), List.of()),
                    zeroed);
        } else if (needsAt(pair.steps())
                .allMatch(need ->
                        need.steps().equals(pair.steps()) && need.reducer().isEmpty())) {
            if (needsAt(pair.steps()).anyMatch(need -> need.roles().contains(Role.LASTPRIVATE))) {
                copyBack.add("advise_assign(" + pair.shared() + ", " + pair.mine() + ", " + bytes + ");");
            }
        } else {
            object(pair.element(element, index(0), named.get()), zeroed);
        }
    }

    /** Returns whether the block is all zeros. */
    private boolean allocate(String target, String mine, String original, String bytes, List<String> steps) {
        safety.requireUnshared(steps);
        boolean copies = needsAt(steps)
                .anyMatch(need -> need.startsAsOriginal() || !need.steps().equals(steps));
        boolean zeros = !copies
                && needsAt(steps)
                        .allMatch(need ->
                                need.reducer().flatMap(Reductions::identity).equals(Optional.of("0")));
        setup.add(
                target + " = " + (copies ? "advise_copy(" + original + ", " : zeros ? "advise_zeros(" : "advise_alloc(")
                        + bytes + ");");
        frees.add(0, "advise_free(" + mine + ");");
        return zeros;
    }

    private void object(Pair pair, boolean zeroed) {
        List<Need> here = needsAt(pair.steps())
                .filter(need -> need.steps().equals(pair.steps()))
                .toList();
        Optional<Reducer> reducer = here.stream().findFirst().flatMap(Need::reducer);
        if (!here.isEmpty()
                && (reducer.isPresent()
                        ? needsAt(pair.steps()).anyMatch(need -> !need.reducer().equals(reducer))
                        : needsAt(pair.steps())
                                .anyMatch(need -> need.reducer().isPresent()
                                        || !need.route()
                                                .toObject()
                                                .equals(here.get(0).route().toObject())))) {
            throw new Declined("parts of " + here.get(0).name() + " have different roles");
        } else if (!here.isEmpty() && reducer.isEmpty()) {
            if (needsAt(pair.steps()).anyMatch(need -> need.roles().contains(Role.LASTPRIVATE))) {
                copyBack.addAll(within(
                        pair,
                        pair.type() instanceof CType.Array
                                ? "advise_assign(" + pair.shared() + ", " + pair.mine() + ", sizeof " + pair.shared()
                                        + ");"
                                : bare(pair.shared()) + " = " + bare(pair.mine()) + ";"));
            }
        } else if (pair.type() instanceof CType.Array array) {
            object(
                    pair.element(
                            array.element(),
                            index(pair.loops().size()),
                            "sizeof " + pair.shared() + " / sizeof " + pair.shared() + "[0]"),
                    zeroed);
        } else if (reducer.isPresent()) {
            reduce(pair, here.get(0), zeroed);
        } else if (pair.type() instanceof CType.Pointer
                && needsAt(pair.then(Route.DEREFERENCE)).count()
                        == needsAt(pair.steps()).count()) {
            pointer(pair.mine(), pair);
        } else {
            members(pair, zeroed);
        }
    }

    private void members(Pair pair, boolean zeroed) {
        for (String name : needsAt(pair.steps())
                .map(need -> need.steps().get(pair.steps().size()))
                .distinct()
                .toList()) {
            Aggregate.Field field = Stream.of(pair.type())
                    .flatMap(type -> type instanceof CType.Struct struct
                                    && !struct.definition().isUnion()
                            ? struct.definition().fields().stream()
                            : Stream.empty())
                    .filter(candidate -> candidate.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new Declined(
                            "the loop sees " + holder.needs().get(0).name() + " as another type than it has"));
            object(pair.member(field), zeroed);
        }
    }

    private void reduce(Pair pair, Need need, boolean zeroed) {
        Reducer operator = need.reducer().orElseThrow();
        if (!pair.type().isArithmetic() || !routes.allHaveType(need.accesses(), pair.type())) {
            throw new Declined("the loop sees " + need.name() + " as another type than it has");
        }
        Reductions.identity(operator)
                .filter(identity -> !zeroed)
                .ifPresent(identity -> setup.addAll(within(pair, bare(pair.mine()) + " = " + identity + ";")));
        merges.addAll(within(pair, Reductions.merge(operator, bare(pair.shared()), bare(pair.mine()))));
    }

    /**
     * Hands the lines to the draft.
     *
     * @param original the name by which they know the original, with its {@code declaration} if it needs one
     * @param condition which threads run them; empty for all
     */
    void flush(String original, String declaration, String condition) {

        List<String> all =
                Stream.of(before, setup, merges, copyBack).flatMap(List::stream).toList();
        if (!declaration.isEmpty() && all.stream().anyMatch(line -> line.contains(original))) {
            draft.add(Slot.BEFORE, declaration);
        }
        UnaryOperator<List<String>> some =
                lines -> condition.isEmpty() ? lines : draft.under("if (" + condition + ")", lines);
        draft.add(Slot.BEFORE, before);
        draft.add(
                Slot.SETUP,
                indices.isEmpty() ? List.of() : List.of("advise_size_t " + String.join(", ", indices) + ";"));
        draft.add(Slot.SETUP, some.apply(setup));
        if (!condition.isEmpty() && setup.stream().anyMatch(line -> line.contains("advise_copy("))) {
            draft.add(Slot.SETUP, "#pragma omp barrier");
        }
        draft.add(Slot.COPY_BACK, some.apply(copyBack));
        List<String> critical = merges.isEmpty() ? merges : draft.under("#pragma omp critical(advise_merge)", merges);
        draft.add(
                Slot.TEARDOWN,
                some.apply(Stream.concat(critical.stream(), frees.stream()).toList()));
        cost();
    }

    /** Threads fill their copies side by side, and merge them one after another. */
    private void cost() {
        LoopCode loop = draft.loop();
        for (Need need : holder.needs()) {
            long bytes = need.accesses().stream()
                    .mapToLong(access -> loop.context().profile().sizes().getOrDefault(access.data(), 0L))
                    .max()
                    .orElse(0);
            int passes = need.reducer().isPresent()
                    ? 1 + 2 * loop.context().threads()
                    : (need.startsAsOriginal() ? 1 : 0) + (need.roles().contains(Role.LASTPRIVATE) ? 1 : 0);
            draft.costs(CYCLES_PER_BYTE
                    * (double) bytes
                    * passes
                    * (double) loop.observed().tally().instances());
        }
    }

    private Stream<Need> needsAt(List<String> steps) {
        return holder.needs().stream().filter(need -> Route.startsWith(need.steps(), steps));
    }

    private String index(int depth) {
        if (depth == indices.size()) {
            indices.add(draft.fresh("cell"));
        }
        return indices.get(depth);
    }

    private List<String> within(Pair pair, String statement) {
        List<String> lines =
                Stream.concat(pair.loops().stream(), Stream.of(statement)).toList();
        return IntStream.range(0, lines.size())
                .mapToObj(depth -> draft.step().repeat(depth) + lines.get(depth))
                .toList();
    }

    private static String bare(String text) {
        return text.matches("\\(\\*[^()]*\\)") ? text.substring(1, text.length() - 1) : text;
    }
}
