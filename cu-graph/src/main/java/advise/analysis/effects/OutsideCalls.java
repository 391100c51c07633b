package advise.analysis.effects;

import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.StoreSet;
import advise.analysis.pointers.Target;
import advise.flow.Expressions;
import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.library.Operand;
import advise.model.Annotation;
import advise.model.Call;
import advise.model.Contract;
import advise.model.Expr;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call does in code that is not traced: by the library table, by a contract, or else anything. */
public final class OutsideCalls {
    private static final Pattern LEAVES_ERRNO = Pattern.compile(
            "__builtin_(?!(exp[^e]|exp$|log|pow|sqrt|a?sin|a?cos|a?tan|fmod|hypot|[mc]alloc|realloc)).*|__advise.*|__ctype.*|__errno_location"
                    + "|_*(w?mem(?!align)|bzero|bcopy|bcmp|str(n?len|n?cpy|n?cmp|n?cat|r?chr|str|c?spn)|bsearch|free|is|to(low|upp)er|bswap).*"
                    + "|(fabs|fmin|fmax|floor|ceil|trunc|round|copysign|creal|cimag|conj)[fl]?|l*abs");
    private static final Pattern READS_ERRNO = Pattern.compile("perror|err|warn");
    private static final Pattern TEXT = Pattern.compile(".*(str|printf|puts).*|ato[ilf]+");
    private static final Pattern PRODUCT = Pattern.compile("\\w+( \\* \\w+)*");

    private final PointsTo pointsTo;
    private final CallSite site;
    private final Expr.Invoke invoke;
    private final Spot spot;
    private final List<Integer> unclaimed;
    private final List<Use> uses = new ArrayList<>();
    private final List<Order> orders = new ArrayList<>();
    private boolean callsAnyone;

    /** {@code unclaimed} are the sites of the call's statement that no expression has. */
    OutsideCalls(PointsTo pointsTo, CallSite site, Expr.Invoke invoke, int block, List<Integer> unclaimed) {
        this.pointsTo = pointsTo;
        this.site = site;
        this.invoke = invoke;
        this.unclaimed = unclaimed;
        Call call = pointsTo.program().call(site.call());
        spot = new Spot(site.function(), block, call.place(), call.callee().name(), Unit.NONE);
        site.targets().forEach(this::add);
        site.callbacks().stream()
                .filter(target -> !(target instanceof Target.Defined))
                .forEach(target -> unknown());
    }

    public CallSite site() {
        return site;
    }

    /** Reads come before the writes that may depend on them. */
    public List<Use> uses() {
        return uses;
    }

    public List<Order> orders() {
        return orders;
    }

    /** The traced functions that it may reach, other than with its own arguments. */
    public Stream<Ref> calledBack() {
        return Stream.concat(
                PointsTo.defined(site.callbacks().stream()),
                callsAnyone ? pointsTo.exposedFunctions().stream() : Stream.empty());
    }

    private void add(Target target) {
        if (target instanceof Target.Modelled modelled) {
            modelled(modelled.row());
        } else if (target instanceof Target.Contracted contracted) {
            contracted(contracted.contract());
        } else if (target instanceof Target.Unknown) {
            unknown();
        }
    }

    private void unknown() {
        order(Order.Kind.UNKNOWN);
        touchEscaped();
    }

    private void touchEscaped() {
        callsAnyone = true;
        use(false, pointsTo.escaped(), Unit.NONE, null);
        use(true, pointsTo.escaped(), Unit.NONE, null);
    }

    private void contracted(Contract contract) {
        if (contract.has(Annotation.Kind.SYSCALL)) {
            order(Order.Kind.IO);
        }
        if (!contract.has(Annotation.Kind.STATELESS)) {
            order(Order.Kind.HIDDEN_STATE);
            touchEscaped();
        }
        for (int argument = 0; argument < site.arguments().size(); argument++) {
            StoreSet objects = pointsTo.of(site.arguments().get(argument));
            int lent = argument;
            boolean deep = pointsTo.program().loans(site.call()).stream()
                    .noneMatch(loan -> loan.argument() == lent && !loan.deep());
            StoreSet behind = deep ? pointsTo.reach(pointsTo.held(objects, Members.ANY)) : StoreSet.EMPTY;
            callsAnyone |= pointsTo.stores(objects.plus(behind)).anyMatch(Store.Code.class::isInstance);
            StoreSet direct = site.arguments().get(argument).type() == Type.POINTER ? objects : StoreSet.EMPTY;
            StoreSet further = behind.plus(objects.minus(direct));
            if (contract.reads(argument)) {
                use(false, direct, argument, null);
                use(false, further, Unit.NONE, null);
            }
            if (contract.writes(argument)) {
                use(true, direct, argument, contract.has(Annotation.Kind.KILLS, argument) ? new Use.Whole() : null);
                use(true, further, Unit.NONE, null);
            }
        }
    }

    private void modelled(LibraryFunction row) {
        if (READS_ERRNO.matcher(row.name()).matches()) {
            readErrno();
        }
        if (!LEAVES_ERRNO.matcher(row.name()).matches()) {
            order(Order.Kind.SETS_ERRNO);
        }
        for (Effect effect : row.effects()) {
            if (effect instanceof Effect.Read read) {
                access(false, read.address(), extent(read.length()));
            } else if (effect instanceof Effect.Write write) {
                access(true, write.address(), extent(write.length()));
            } else if (effect instanceof Effect.Free free) {
                access(true, free.address(), new Use.Onwards());
            } else if (effect instanceof Effect.Move move) {
                access(false, move.from(), new Use.Onwards());
                access(true, move.from(), new Use.Onwards());
                access(true, move.to(), new Use.Onwards());
            } else if (effect instanceof Effect.Print print) {
                formatted(row, false, print.format(), print.list().isPresent());
            } else if (effect instanceof Effect.Scan scan) {
                formatted(row, true, scan.format(), scan.list().isPresent());
            } else if (!row.name().equals("__builtin_unreachable")) {
                kind(effect).ifPresent(this::order);
            }
        }
    }

    private static Optional<Order.Kind> kind(Effect effect) {
        if (effect instanceof Effect.Flag flag) {
            return Optional.of(
                    switch (flag) {
                        case NORETURN, LEAVE -> Order.Kind.NO_RETURN;
                        case SETJMP, LONGJMP, SWITCH -> Order.Kind.JUMP;
                        case THREADS, RAISES -> Order.Kind.UNKNOWN;
                        default -> Order.Kind.IO;
                    });
        } else if (effect instanceof Effect.AllocateOnStack) {
            return Optional.of(Order.Kind.STACK_ALLOCATION);
        }
        return effect instanceof Effect.State state
                ? Optional.of(state.isSetting() ? Order.Kind.SETTING : Order.Kind.HIDDEN_STATE)
                : Optional.empty();
    }

    private void readErrno() {
        use(false, pointsTo.matching(Store.Outside.ERRNO::equals), Unit.NONE, null);
    }

    /** A format that prints can also write, with {@code %n}, and read {@code errno}, with {@code %m}. */
    private void formatted(LibraryFunction row, boolean scans, int format, boolean fromList) {
        Expr text = Expressions.unconverted(site.arguments().get(format));
        if (!scans && text instanceof Expr.Constant literal && literal.text().matches("(?s).*%[-#.\\d]*m.*")) {
            readErrno();
        }
        boolean writes = scans
                || !(text instanceof Expr.Constant literal)
                || literal.text().matches("(?s).*%[\\d$hljzt]*n.*");
        for (boolean write : writes ? List.of(false, true) : List.of(false)) {
            if (fromList) {
                use(write, pointsTo.variadic(), Unit.NONE, null);
            }
            for (int argument = row.parameters().size();
                    argument < site.arguments().size();
                    argument++) {
                if (write || !scans) {
                    use(write, pointsTo.of(site.arguments().get(argument)), argument, new Use.Onwards());
                }
            }
        }
    }

    private void access(boolean write, Operand address, Use.Extent extent) {
        if (address.root().isEmpty()) {
            use(write, pointsTo.of(invoke), Unit.NONE, null);
            return;
        }
        int argument = address.root().getAsInt();
        StoreSet objects = pointsTo.of(site.arguments().get(argument));
        if (address.text().startsWith("pointer(")) {
            use(write, pointsTo.held(objects, Members.ANY), Unit.NONE, null);
        } else {
            use(write, objects, argument, address.parameters().contains(address.text()) ? extent : new Use.Onwards());
        }
    }

    private static Use.Extent extent(Operand length) {
        if (!PRODUCT.matcher(length.text()).matches() || length.usesResult()) {
            return new Use.Onwards();
        }
        List<String> factors = List.of(length.text().split(" \\* ", -1));
        return new Use.Exactly(
                factors.stream()
                        .filter(factor -> factor.matches("\\d+"))
                        .mapToLong(Long::parseLong)
                        .reduce(1, (a, b) -> a * b),
                factors.stream()
                        .map(length.parameters()::indexOf)
                        .filter(index -> index >= 0)
                        .toList());
    }

    private void use(boolean write, StoreSet objects, int argument, Use.@Nullable Extent extent) {
        StoreSet touched = pointsTo.writable(objects);
        if (!touched.isEmpty()) {
            boolean text =
                    extent instanceof Use.Onwards && TEXT.matcher(spot.name()).matches();
            uses.add(new Use(
                    new Touch(write, touched, Members.ANY),
                    spotOf(write, argument),
                    argument,
                    Optional.ofNullable(text ? new Use.Text() : extent)));
        }
    }

    /** The site that the run-time gives to an access through this argument, as far as its variable tells. */
    private Spot spotOf(boolean write, int argument) {
        List<Site> sites = pointsTo.program().unit(site.call()).sites();
        int root = argument == Unit.NONE
                ? Unit.NONE
                : Addresses.rootVariable(site.arguments().get(argument));
        return unclaimed.stream()
                .filter(index -> (sites.get(index).kind() != Site.Kind.READ) == write
                        && sites.get(index).root() == root)
                .findFirst()
                .map(index -> new Spot(
                        spot.function(),
                        spot.block(),
                        sites.get(index).place(),
                        sites.get(index).name(),
                        index))
                .orElse(spot);
    }

    private void order(Order.Kind kind) {
        orders.add(new Order(kind, spot));
    }
}
