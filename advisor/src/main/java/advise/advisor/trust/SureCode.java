package advise.advisor.trust;

import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The code that certainly ran during calls of one function. Counts do not tell callers apart, so of a function that
 * others called too, only the blocks that run in each of its calls are certain.
 */
final class SureCode {
    private final ProfiledCode code;
    private final Set<Ref> shared;
    private final Map<Ref, List<Block>> blocks = new LinkedHashMap<>();

    SureCode(ProfiledCode code, Ref function) {
        this.code = code;
        Set<Ref> within = new HashSet<>(code.entered(function, call -> false));
        within.add(function);
        Predicate<Ref> entersFunction = call -> code.graph().definitions(call).contains(function);
        shared = code.allCalls()
                .filter(call ->
                        code.ran(call) && !within.contains(code.functionOfCall(call)) && !entersFunction.test(call))
                .flatMap(call -> code.graph().definitions(call).stream())
                .filter(within::contains)
                .flatMap(callee -> Stream.concat(Stream.of(callee), code.entered(callee, entersFunction).stream()))
                .collect(Collectors.toSet());
        add(function);
    }

    private void add(Ref function) {
        if (blocks.containsKey(function)) {
            return;
        }
        List<Block> all = code.function(function).blocks();
        long calls = count(function, all.get(0));
        blocks.put(
                function,
                all.stream()
                        .filter(block -> count(function, block) > 0)
                        .filter(block -> !shared.contains(function)
                                || (block.region() == function.index() && count(function, block) == calls))
                        .toList());
        calls(function)
                .flatMap(call -> code.graph().definitions(call).stream())
                .toList()
                .forEach(this::add);
    }

    private long count(Ref function, Block block) {
        return code.profile().count(function.sibling(block.counter()));
    }

    Set<Ref> functions() {
        return blocks.keySet();
    }

    List<Block> blocks(Ref function) {
        return blocks.getOrDefault(function, List.of());
    }

    Stream<Step> steps(Ref function) {
        return blocks(function).stream().flatMap(block -> Step.of(block).stream());
    }

    Stream<Ref> calls(Ref function) {
        return steps(function)
                .flatMap(Step::walk)
                .filter(Expr.Invoke.class::isInstance)
                .map(invoke -> function.sibling(((Expr.Invoke) invoke).call()));
    }
}
