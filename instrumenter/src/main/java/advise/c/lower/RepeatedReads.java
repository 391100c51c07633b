package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.Tokens;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the reads that repeat another of the same expression, as in {@code (a[i] - b[i]) * (a[i] - b[i])} or a {@code
 * MAX} macro. Tracing one would only repeat the facts of the first.
 */
final class RepeatedReads {
    /** Each read is compared with all before it, which must stay cheap in an expression of any length. */
    private static final int MOST_REMEMBERED = 64;

    private final List<Site> sites;
    /** The model drops pointer types, so equal addresses are the same only if they are also written alike. */
    private final Map<Integer, String> spellings = new HashMap<>();

    private final List<Expr.Memory> done = new ArrayList<>();

    private RepeatedReads(Unit unit) {
        sites = new ArrayList<>(unit.sites());
    }

    /** The unit's sites, with {@link Site#repeats} filled in. */
    static List<Site> of(Unit unit, List<Lowered.Routine> functions, Tokens tokens) {
        var reads = new RepeatedReads(unit);
        for (Lowered.Routine function : functions) {
            for (Probe probe : function.probes()) {
                if (probe instanceof Probe.Touch touch && touch.write() == NONE) {
                    reads.spellings.put(
                            touch.read(), tokens.spelling(touch.lvalue().range()));
                }
            }
            ((Region.Function) unit.regions().get(function.region())).blocks().forEach(reads::scan);
        }
        return List.copyOf(reads.sites);
    }

    private void scan(Block block) {
        for (Instruction instruction : block.instructions()) {
            done.clear();
            if (instruction instanceof Instruction.Assign assign) {
                assign.target().operands().forEach(this::scan);
                scan(assign.value());
            } else if (instruction instanceof Instruction.Return exit && exit.value() != null) {
                scan(exit.value());
            }
        }
        if (block.branch() != null) {
            done.clear();
            scan(block.branch().value());
        }
    }

    /** Leaves in {@code done} the reads that are sure to have happened, with no call since. */
    private void scan(Expr expr) {
        boolean chooses = expr instanceof Expr.Operation operation
                && List.of(Operator.AND, Operator.OR, Operator.SELECT, Operator.OTHER)
                        .contains(operation.operator());
        List<Expr> operands = expr.operands();
        for (int i = 0; i < operands.size(); i++) {
            List<Expr.Memory> before = chooses && i > 0 ? List.copyOf(done) : null;
            scan(operands.get(i));
            if (before != null) {
                done.removeIf(read -> before.stream().noneMatch(sure -> sure.site() == read.site()));
            }
        }
        if (expr instanceof Expr.Invoke) {
            done.clear();
        } else if (expr instanceof Expr.Memory read && spellings.containsKey(read.site())) {
            note(read);
        }
    }

    private void note(Expr.Memory read) {
        Site site = sites.get(read.site());
        for (Expr.Memory first : done) {
            if (first.site() < read.site()
                    && !site.ordered()
                    && sites.get(first.site()).statement() == site.statement()
                    && String.valueOf(spellings.get(first.site())).equals(spellings.get(read.site()))
                    && same(first.address(), read.address())) {
                sites.set(read.site(), site.repeating(first.site()));
                return;
            }
        }
        if (done.size() < MOST_REMEMBERED && site.repeats() == NONE) {
            done.add(read);
        }
    }

    private boolean same(Expr a, Expr b) {
        if (a.operands().isEmpty() || a instanceof Expr.Invoke) {
            return a.equals(b);
        }
        if (a.getClass() != b.getClass()
                || a.operands().size() != b.operands().size()
                || (a instanceof Expr.Memory left && original(left) != original((Expr.Memory) b))) {
            return false;
        }
        for (int i = 0; i < a.operands().size(); i++) {
            if (!same(a.operands().get(i), b.operands().get(i))) {
                return false;
            }
        }
        return true;
    }

    private int original(Expr.Memory read) {
        int repeats = read.site() == NONE ? NONE : sites.get(read.site()).repeats();
        return repeats == NONE ? read.site() : repeats;
    }
}
