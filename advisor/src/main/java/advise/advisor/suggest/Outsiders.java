package advise.advisor.suggest;

import static advise.model.Unit.NONE;

import advise.advisor.trust.ProfiledCode;
import advise.model.Expr;
import advise.model.Region;
import advise.model.Site;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The code that ran beside the calls that lead to a function, as constructors and exit handlers do. No region holds both,
 * so no dependence shows the values that pass between them.
 */
final class Outsiders {
    private final ProfiledCode code;
    /** Each function that the loader or {@code exit} called, with all that it led to. */
    private final List<Set<Ref>> trees;

    private final Map<Ref, List<Ref>> sites = new HashMap<>();

    Outsiders(ProfiledCode code) {
        this.code = code;
        Set<String> handlers = code.allCalls()
                .filter(call -> code.calleeOf(call).matches("atexit|on_exit|at_quick_exit"))
                .flatMap(call -> code.arguments(call).stream())
                .flatMap(Expr::walk)
                .flatMap(part -> part instanceof Expr.FunctionAddress address
                        ? Stream.of(address.function().name())
                        : Stream.empty())
                .collect(Collectors.toSet());
        trees = code.profile().regions().keySet().stream()
                .filter(region -> code.program().region(region) instanceof Region.Function function
                        && code.profile().of(region).tally().instances() > 0
                        && (handlers.contains(function.name()) || isCalledUnseen(region, function.name())))
                .map(root -> Stream.concat(Stream.of(root), code.entered(root, call -> false).stream())
                        .collect(Collectors.toSet()))
                .toList();
    }

    private boolean isCalledUnseen(Ref function, String name) {
        return code.program().unit(function).linkage().exposed().contains(name)
                && code.allCalls().noneMatch(call -> code.calleeOf(call).equals(name));
    }

    boolean mayUse(Data data, Ref function) {
        return sites.computeIfAbsent(function, this::sitesBeside).stream().anyMatch(site -> mayTouch(site, data));
    }

    private List<Ref> sitesBeside(Ref function) {
        return trees.stream()
                .filter(tree -> !tree.contains(function))
                .flatMap(Set::stream)
                .distinct()
                .flatMap(other -> IntStream.range(
                                0, code.program().unit(other).sites().size())
                        .mapToObj(other::sibling)
                        .filter(site -> code.encloses(other, site)))
                .toList();
    }

    private boolean mayTouch(Ref ref, Data data) {
        Site site = code.program().site(ref);
        if (data instanceof Data.Named named && site.shape() != Site.Shape.INDIRECT) {
            Variable variable = code.program().variable(named.variable());
            return site.root() != NONE
                    && code.program().variable(ref.sibling(site.root())).name().equals(variable.name());
        }
        return site.shape() == Site.Shape.INDIRECT && site.kind() != Site.Kind.FREE;
    }
}
