package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Pragma;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Callee;
import advise.model.Region;
import advise.model.Unit;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells gcc to optimize less where that cannot pay. A function that has a frame and no leaf loop spends its time in
 * hooks, and those are also what makes it slow to compile.
 */
final class Effort {
    /** Each of these passes takes long on code that is full of calls. */
    private static final String LESS =
            "__attribute__((__optimize__(\"O1,inline-small-functions,no-tree-pta,no-tree-fre,"
                    + "no-tree-dominator-opts,no-dse,no-dce,no-forward-propagate,no-cprop-registers,no-move-loop-invariants\"))) ";

    /** With more sites than this outside its leaves, a function costs gcc seconds, and its leaves do not count. */
    private static final int MANY_SITES = 1000;

    /** Where gcc sees that these have one argument it calls {@code sincos}, whose last bits may differ. */
    private static final Pattern MERGED = Pattern.compile("(__builtin_)?(sin|cos|cexp)(f\\d*x?|l)?");

    private static final Set<String> OWN_CHOICES = Set.of("optimize", "target", "target_clones");
    private static final Pattern OWN_PRAGMA = Pattern.compile("GCC (optimize|target)\\b");

    private Effort() {}

    /** Whether the file is optimized much, and is sure to compute the same with less. */
    static boolean canBeReduced(TranslationUnit syntax, Unit unit) {
        List<String> arguments = unit.compilation().arguments();
        return syntax.exactAtAnyLevel()
                && isHighLevel(arguments)
                && arguments.stream().noneMatch(argument -> argument.startsWith("-fopenmp"))
                && !hasOwnChoices(syntax.tokens())
                && unit.calls().stream()
                        .noneMatch(call -> MERGED.matcher(call.callee().name()).matches());
    }

    static void reduce(Lowered lowered, Shapes shapes, Edits edits) {
        BitSet needed = needingAll(lowered.unit(), shapes);
        for (Lowered.Routine function : lowered.functions()) {
            if (shapes.hasFrame(function.region()) && !needed.get(function.region())) {
                mark(function.definition(), edits);
            }
        }
    }

    private static boolean isHighLevel(List<String> arguments) {
        String level = "";
        for (String argument : arguments) {
            level = argument.startsWith("-O") ? argument : level;
        }
        return level.equals("-O2") || level.equals("-O3");
    }

    /** A {@code target} may bring fused multiply-add, whose use depends on the level. */
    private static boolean hasOwnChoices(Tokens tokens) {
        for (Pragma pragma : tokens.pragmas()) {
            if (OWN_PRAGMA.matcher(pragma.text()).lookingAt()) {
                return true;
            }
        }
        return tokens.attributes().stream().anyMatch(attribute -> OWN_CHOICES.contains(attribute.name()));
    }

    /** The functions whose own code counts, and their callers, which gcc may put them in. */
    private static BitSet needingAll(Unit unit, Shapes shapes) {
        BitSet counting = counting(unit, shapes);
        BitSet needed = (BitSet) counting.clone();
        for (int call = 0; call < unit.calls().size(); call++) {
            int callee = unit.calls().get(call).callee().region();
            if (callee != NONE && counting.get(callee)) {
                needed.set(functionOf(unit.regionOfCall(call), unit));
            }
        }
        needed.andNot(huge(unit, shapes));
        return needed;
    }

    /** Those with a leaf, which may run with few hooks or none, or with a {@code pow} that may become a product. */
    private static BitSet counting(Unit unit, Shapes shapes) {
        BitSet functions = new BitSet();
        for (int region = 0; region < unit.regions().size(); region++) {
            if (shapes.isLeaf(region)) {
                functions.set(functionOf(region, unit));
            }
        }
        for (int call = 0; call < unit.calls().size(); call++) {
            Callee callee = unit.calls().get(call).callee();
            if (callee.kind() == Callee.Kind.LIBRARY && callee.name().contains("pow")) {
                functions.set(functionOf(unit.regionOfCall(call), unit));
            }
        }
        return functions;
    }

    private static BitSet huge(Unit unit, Shapes shapes) {
        int[] sites = new int[unit.regions().size()];
        BitSet functions = new BitSet();
        for (int site = 0; site < unit.sites().size(); site++) {
            int region = unit.regionOfSite(site);
            if (!shapes.isLeaf(region) && ++sites[functionOf(region, unit)] > MANY_SITES) {
                functions.set(functionOf(region, unit));
            }
        }
        return functions;
    }

    private static int functionOf(int region, Unit unit) {
        return unit.regions().get(region) instanceof Region.Loop loop ? loop.function() : region;
    }

    /** An attribute may not come before {@code __extension__} or {@code [[}, so such a function is left as it is. */
    private static void mark(FunctionDefinition function, Edits edits) {
        Token first = edits.tokens().get(function.first());
        if (first.kind() == Token.Kind.WORD
                && !first.text().equals("__extension__")
                && !function.symbol().hasAttribute("always_inline")) {
            edits.wrap(new TokenRange(function.first(), function.body().last()), LESS, "");
        }
    }
}
