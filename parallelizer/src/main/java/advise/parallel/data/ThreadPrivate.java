package advise.parallel.data;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.findings.Location;
import advise.findings.Role;
import advise.model.Expr;
import advise.model.Unit;
import advise.model.Variable;
import advise.parallel.Declined;
import advise.parallel.Global;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives each thread its own of a static variable that callees name, in every file that declares it. The C library
 * takes such variables out of a thread's stack, so a large array becomes a pointer, and its copies go to the heap.
 */
public final class ThreadPrivate {
    private static final long LARGEST = 1 << 19;

    private record Declared(
            Code code, Statement.Declaration declaration, Statement.Declarator declarator, boolean local) {
        Symbol.Variable variable() {
            return (Symbol.Variable) declarator.symbol();
        }

        boolean defines() {
            return declarator.initializer().isPresent()
                    || !code.syntax().tokens().spelling(declaration.range()).matches("(?s).*\\bextern\\b.*");
        }

        Declined hidden() {
            return new Declined("each thread needs its own " + variable().name() + ", which a macro declares");
        }
    }

    private ThreadPrivate() {}

    /** A thread's stack has 2 MB at the least, and the C library adds to it for thread-local data. */
    public static String fitsOnStack(String bytes, int megabytes, Code code) {
        boolean pedantic =
                code.model().compilation().arguments().stream().anyMatch(option -> option.matches("--?W?pedantic.*"));
        return (pedantic ? "__extension__ " : "") + "_Static_assert(" + bytes + " <= " + megabytes
                + " << 20, \"too large for a thread's stack\");";
    }

    /** Whether no macro or enumerator can make the array larger. */
    static boolean hasLiteralSize(Statement.Declarator declarator, Code code) {
        int end = declarator
                .initializer()
                .map(initializer -> initializer.first() - 2)
                .orElse(declarator.last());
        return code.excerpt(new TokenRange(declarator.symbol().token() + 1, end))
                .filter(lengths -> lengths.oneLine().matches("[\\d\\W]+"))
                .isPresent();
    }

    /** For a scalar that needs no first value. Returns whether callees name it, and it is now each thread's own. */
    public static boolean ifCalleesName(Symbol.Variable variable, Draft draft) {
        LoopCode loop = draft.loop();
        var routes = new Routes(loop.reach());
        Ref root = routes.canonical(variable, loop);
        boolean named =
                loop.reach().callees().variables().map(routes::canonical).anyMatch(root::equals);
        if (named) {
            declare(root, List.of(), draft);
        }
        return named;
    }

    /** For a variable that the loop cannot name, and so can neither fill nor read back. */
    static void unseen(List<Need> needs, Draft draft) {
        requireOnlyPrivate(needs);
        if (declare(needs.get(0).route().root(), needs, draft).isPresent()) {
            throw new Declined(
                    "each thread needs its own " + needs.get(0).name() + ", which is large and not visible in the loop",
                    Replicas.DECLARE_INSIDE);
        }
    }

    static void requireOnlyPrivate(List<Need> needs) {
        for (Need need : needs) {
            if (!need.roles().equals(Set.of(Role.PRIVATE))
                    || !need.route().toObject().isEmpty()
                    || (!need.steps().isEmpty()
                            && needs.size() == 1
                            && !need.route().inCallee())) {
                throw new Declined(
                        "each thread needs a copy of " + need.name() + ", which is not visible before the loop",
                        Replicas.DECLARE_INSIDE);
            }
        }
    }

    /** Returns the number of its elements if the variable has become a pointer that each thread must set. */
    static Optional<String> declare(Ref root, List<Need> needs, Draft draft) {
        LoopCode loop = draft.loop();
        Project project = loop.context().project();
        String name = project.program().variable(root).name();
        Global global = Global.of(root, project)
                .orElseThrow(() -> new Declined("each thread needs its own " + name + ", which other code uses too"));
        requireMovable(root, project.program());
        List<Declared> all = declarations(root, project);
        long bytes = Math.max(
                all.stream()
                        .mapToLong(declared ->
                                Constants.sizeOf(declared.variable().type()).orElse(0))
                        .max()
                        .orElse(0),
                needs.stream()
                        .filter(need -> need.route().toObject().isEmpty())
                        .flatMap(need -> need.accesses().stream())
                        .mapToLong(access -> loop.context().profile().sizes().getOrDefault(access.data(), 0L))
                        .max()
                        .orElse(0));
        if (all.stream().noneMatch(Declared::defines)
                || all.stream()
                        .anyMatch(declared ->
                                declared.local() && declared.variable().linkage() != Symbol.Linkage.NONE)) {
            throw new Declined(
                    "each thread needs its own " + name + ", which is not declared at file scope in traced code");
        }
        draft.perThread(global);
        Set<Code> marked = new HashSet<>();
        Optional<String> count = Optional.empty();
        for (Declared declared : all) {
            List<String> lines = new ArrayList<>(
                    marked.add(declared.code())
                            ? List.of("#pragma omp threadprivate("
                                    + declared.variable().name() + ")")
                            : List.of());
            if (bytes > LARGEST) {
                Optional<String> length = toPointer(declared, lines, draft);
                count = declared.code().equals(loop.code()) || count.isEmpty() ? length : count;
            } else if (declared.defines()
                    && declared.variable().type() instanceof CType.Array
                    && !hasLiteralSize(declared.declarator(), declared.code())) {
                lines.add(fitsOnStack("sizeof " + declared.variable().name(), 2, declared.code()));
            }
            if (!lines.isEmpty()) {
                draft.edit(declared.code()
                        .excerpt(declared.declaration())
                        .orElseThrow(declared::hidden)
                        .linesAfter(lines)
                        .onlyOnce());
            }
        }
        return count;
    }

    /** An address that is fixed at link time is one thread's, and the program's own threads share the variable. */
    private static void requireMovable(Ref root, Program program) {
        String name = program.variable(root).name();
        for (int number = 0; number < program.units().size(); number++) {
            Unit unit = program.units().get(number);
            Ref any = new Ref(number, 0);
            if (unit.linkage().initials().stream()
                    .flatMap(initial -> initial.addresses().stream())
                    .flatMap(Expr::walk)
                    .anyMatch(part -> part instanceof Expr.AddressOf address
                            && Pointees.isSame(any.sibling(address.variable()), root, program))) {
                throw new Declined(
                        "each thread needs its own " + name + ", whose address is in an initializer",
                        Replicas.DECLARE_INSIDE);
            }
            if (unit.calls().stream().anyMatch(call -> call.callee().name().matches("(pthread|thrd)_create"))
                    || unit.files().stream()
                            .anyMatch(file ->
                                    Objects.toString(file.text()).matches("(?s).*#\\s*pragma\\s+omp\\s+parallel.*")
                                            && Objects.toString(file.text()).contains(name))) {
                throw new Declined(
                        "each thread needs its own " + name + ", which the program's own threads may share",
                        Replicas.DECLARE_INSIDE);
            }
        }
    }

    private static List<Declared> declarations(Ref root, Project project) {
        Variable variable = project.program().variable(root);
        boolean external = variable.storage() == Variable.Storage.EXTERNAL;
        Location place = project.locate(root.unit(), variable.place());
        Stream<Integer> units = !external
                ? Stream.of(root.unit())
                : project.files().stream()
                        .filter(file -> file.words().mentions(variable.name()))
                        .flatMap(file -> project.unitsWith(file.path().toString()).stream());
        List<Declared> all = new ArrayList<>();
        for (Code code : units.distinct().map(project::code).toList()) {
            List<Statement.Declaration> outer = code.syntax().declarations();
            Stream.concat(
                            outer.stream(),
                            code.syntax().functions().stream()
                                    .flatMap(function -> Nodes.all(function, Statement.Declaration.class)))
                    .forEach(declaration -> declaration.declarators().stream()
                            .filter(declarator -> declarator.symbol() instanceof Symbol.Variable found
                                    && Tokens.readable(found.name()).equals(variable.name())
                                    && (external
                                            ? found.linkage() == Symbol.Linkage.EXTERNAL
                                            : code.locate(found.token()).equals(place)))
                            .forEach(declarator -> all.add(
                                    new Declared(code, declaration, declarator, !outer.contains(declaration)))));
        }
        if (all.stream().anyMatch(declared -> !declared.variable().type().isComplete())) {
            throw new Declined(
                    "each thread needs its own " + variable.name() + ", which some file declares without its size");
        }
        return all;
    }

    /** {@code T a[N][M]} becomes {@code T (*a)[M]}, which starts at an array of another name. Returns {@code N}. */
    private static Optional<String> toPointer(Declared declared, List<String> lines, Draft draft) {
        Code code = declared.code();
        Statement.Declarator declarator = declared.declarator();
        String name = declared.variable().name();
        Excerpt text = code.excerpt(declarator).orElseThrow(declared::hidden);
        Matcher parts = Pattern.compile(Pattern.quote(name) + " ?\\[([^\\[\\]]+)]((?: ?\\[[^\\[\\]]+])*)")
                .matcher(text.oneLine());
        if (!parts.matches() || Holder.isUsedWhole(name, code.syntax().tokens().all())) {
            throw new Declined(
                    "each thread needs its own " + name + ", which is too large for its stack",
                    Replicas.DECLARE_INSIDE);
        }
        String pointer = parts.group(2).isEmpty() ? "*" + name : "(*" + name + ")" + parts.group(2);
        if (declared.local()) {
            // Nothing outside the function can reach the array, so each thread allocates it on its first call, for
            // good.
            draft.edit(text.replace(pointer).onlyOnce());
            lines.add(
                    "if (!" + name + ") " + name + " = advise_zeros((" + parts.group(1) + ") * sizeof *" + name + ");");
            if (draft.loop()
                    .scope()
                    .lookup(name)
                    .filter(declared.variable()::equals)
                    .isPresent()) {
                throw new Declined(
                        "each thread needs its own " + name + ", which is too large for its stack",
                        Replicas.DECLARE_INSIDE);
            }
            return Optional.empty();
        }
        String storage = draft.loop().context().project().freshName(name + "_storage");
        draft.edit(text.replace(
                        declared.defines()
                                ? storage + text.text().substring(name.length()) + ", " + pointer + " = " + storage
                                : pointer)
                .onlyOnce());
        return Optional.of(parts.group(1));
    }
}
