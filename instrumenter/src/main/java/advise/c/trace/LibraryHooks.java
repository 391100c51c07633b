package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.lower.Trees;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.library.Effect;
import advise.library.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Turns the row of one library call into events before and after it.
 *
 * <p>The call stays as it is written. An argument that the events need is repeated if that is harmless, and else copied
 * as the compiler evaluates it. The events that precede the call follow the argument that is evaluated last, which is
 * the leftmost or the rightmost as the compiler pleases; so both have them, and the later one runs them.
 */
final class LibraryHooks implements Operand.Spelling {
    private final Taps taps;
    private final Probe.Modelled probe;
    private final Expression.Call call;
    private final List<Integer> active;
    private final Map<Integer, String> copies = new HashMap<>();
    private String result = "";

    LibraryHooks(Taps taps, Probe.Modelled probe) {
        this.taps = taps;
        this.probe = probe;
        call = probe.node();
        active = IntStream.range(0, call.arguments().size())
                .filter(index -> taps.edits.touches(argumentAt(index).range()) || Trees.hasEffects(argumentAt(index)))
                .boxed()
                .toList();
    }

    void insert() {
        if (Rows.isPure(probe.row())) {
            return;
        }
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        if (!Rows.staysInside(probe.row())) {
            before.add(Hooks.hook("outside", Hooks.call(probe.call())));
        }
        List<Effect> effects = probe.row().effects();
        for (int i = 0; i < effects.size(); i++) {
            add(effects.get(i), probe.sites().get(i), before, after);
        }
        beforeCall(Hooks.sequence(before.toArray(String[]::new)));
        String events = Hooks.sequence(after.toArray(String[]::new));
        if (!events.isEmpty()) {
            taps.after(call, value -> Hooks.sequence(result.isEmpty() ? "" : result + " = (long)" + value, events));
        }
    }

    @Override
    public String argument(int index) {
        return "((" + (Rows.isPointer(call, index) ? "char *" : "long") + ")" + asLong(index) + ")";
    }

    /** An undeclared function has the type of the compiler's built-in one, so the compiler has to tell. */
    @Override
    public String result() {
        if (result.isEmpty()) {
            result = taps.local("long");
        }
        if (call.function().orElseThrow().type().prototyped()) {
            return call.type() instanceof CType.Pointer ? "((char *)" + result + ")" : result;
        }
        return "__builtin_choose_expr(__builtin_classify_type(%s) == __builtin_classify_type(\"\"), (char *)%2$s, %2$s)"
                .formatted(taps.edits.original(call.range()), result);
    }

    @Override
    public String helper(String name) {
        return "__advise_" + name;
    }

    @Override
    public String targetSize(int index) {
        return "((long)sizeof *" + text(index) + ")";
    }

    private void add(Effect effect, int site, List<String> before, List<String> after) {
        if (effect == Effect.Flag.MAPS) {
            after.add(Hooks.hook("mapped", "(long)" + result(), asLong(1), asLong(2), asLong(3), asLong(4), asLong(5)));
        } else if (effect instanceof Effect.Flag flag) {
            before.add(flagged(flag));
            after.add(flag == Effect.Flag.SIGNAL ? Hooks.hook("arm") : "");
        } else if (effect instanceof Effect.Scan scan && scan.list().isPresent()) {
            String copy = taps.local("__builtin_va_list");
            before.add("__builtin_va_copy(" + copy + ", " + text(scan.list().getAsInt()) + ")");
            after.add(Hooks.hook("vscanf", argument(scan.format()), result(), Hooks.site(site), copy));
        } else {
            (effect.after() ? after : before).add(event(effect, site));
        }
    }

    private static String flagged(Effect.Flag flag) {
        return switch (flag) {
            case LEAVE -> Hooks.hook("leave");
            case SIGNAL -> Hooks.hook("disarm");
            case RAISES -> Hooks.hook("arm");
            case THREADS -> Hooks.hook("threads");
            case SWITCH -> Hooks.hook("switch");
            default -> "";
        };
    }

    private String event(Effect effect, int site) {
        String self = Hooks.call(probe.call());
        if (effect instanceof Effect.Hook hook) {
            return AnnotationHooks.event(hook, self, this);
        } else if (effect instanceof Effect.Allocate block) {
            return Hooks.hook(
                    "allocate", self, address(block.address()), block.length().toC(this));
        } else if (effect instanceof Effect.AllocateOnStack block) {
            return Hooks.hook(
                    "alloca", self, address(block.address()), block.length().toC(this));
        } else if (effect instanceof Effect.Move move) {
            return Hooks.hook(
                    "move",
                    self,
                    address(move.from()),
                    address(move.to()),
                    move.length().toC(this));
        } else if (effect instanceof Effect.Cost cost) {
            return cost.fixed().isPresent()
                    ? ""
                    : Hooks.hook("spend", self, cost.cycles().toC(this));
        } else if (effect instanceof Effect.Callback callback) {
            return CallHooks.indirect(site, asLong(callback.function()));
        } else if (effect instanceof Effect.Print print) {
            return print.list().isPresent()
                    ? Hooks.hook(
                            "vprintf",
                            argument(print.format()),
                            Hooks.site(site),
                            text(print.list().getAsInt()))
                    : formatted()
                            .map(rest -> Hooks.hook("printf", argument(print.format()), rest))
                            .orElse("");
        } else if (effect instanceof Effect.Scan scan) {
            return formatted()
                    .map(rest -> Hooks.hook("scanf", argument(scan.format()), result(), rest))
                    .orElse("");
        }
        return site == NONE ? "" : access(effect, Hooks.site(site));
    }

    private String access(Effect effect, String site) {
        if (effect instanceof Effect.Read read) {
            return Hooks.hook(
                    "read", site, address(read.address()), read.length().toC(this));
        } else if (effect instanceof Effect.Write write) {
            return Hooks.hook(
                    "write", site, address(write.address()), write.length().toC(this));
        }
        return Hooks.hook("free", site, address(((Effect.Free) effect).address()));
    }

    /** The count of a format's arguments, and a site and a value for each; empty if none leads to traced memory. */
    private Optional<String> formatted() {
        List<Integer> sites = probe.variadicSites();
        if (sites.stream().allMatch(site -> site == NONE)) {
            return Optional.empty();
        }
        StringJoiner list = new StringJoiner(", ").add(String.valueOf(sites.size()));
        for (int i = 0; i < sites.size(); i++) {
            int index = probe.row().parameters().size() + i;
            boolean traced = sites.get(i) != NONE;
            list.add(traced ? Hooks.site(sites.get(i)) : "0u");
            list.add(traced || argumentAt(index).type().isInteger() ? asLong(index) : "0l");
        }
        return Optional.of(list.toString());
    }

    private void beforeCall(String events) {
        String turn = events.isEmpty() || active.size() < 2 ? "" : taps.local("int");
        String guarded = turn.isEmpty() ? events : turn + "++ ? (" + events + ") : (void)0";
        for (int index : active) {
            boolean outermost = index == active.get(0) || index == active.get(active.size() - 1);
            String copy = copies.get(index);
            if (copy != null || (outermost && !events.isEmpty())) {
                taps.after(
                        argumentAt(index),
                        value -> Hooks.sequence(
                                copy == null ? "" : copy + " = (long)" + value, outermost ? guarded : ""));
            }
        }
        if (!turn.isEmpty()) {
            taps.before(call, turn + " = 0", false);
        } else if (active.isEmpty() && !events.isEmpty()) {
            taps.before(call, events, true);
        }
    }

    private String address(Operand operand) {
        return "(const void *)" + operand.toC(this);
    }

    private String asLong(int index) {
        return active.contains(index)
                ? copies.computeIfAbsent(index, key -> taps.local("long"))
                : "(long)" + text(index);
    }

    private String text(int index) {
        return "(" + taps.edits.original(argumentAt(index).range()) + ")";
    }

    private Expression argumentAt(int index) {
        return call.arguments().get(index);
    }
}
