package advise.c.trace;

import advise.library.Effect;
import advise.library.Operand;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills in the operands of the hooks that annotations need. */
final class AnnotationHooks {
    private static final Pattern HOLE = Pattern.compile("@(result|(site )?(\\d+))@");

    private AnnotationHooks() {}

    static String event(Effect.Hook hook, String call, Operand.Spelling spelling) {
        Stream<String> operands = hook.operands().stream()
                .map(operand ->
                        HOLE.matcher(operand).replaceAll(hole -> Matcher.quoteReplacement(fill(hole, spelling))));
        return Hooks.hook(hook.name(), Stream.concat(Stream.of(call), operands).toArray());
    }

    private static String fill(MatchResult hole, Operand.Spelling spelling) {
        if (hole.group(3) == null) {
            return spelling.result();
        }
        int index = Integer.parseInt(hole.group(3));
        return hole.group(2) == null ? spelling.argument(index) : Hooks.site(index);
    }
}
