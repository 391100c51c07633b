package advise.parallel;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Location;
import advise.model.Region;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Nodes;
import advise.source.Project;
import advise.source.SourceText;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import java.util.List;
import java.util.stream.IntStream;

/** Under {@code ulimit -s unlimited} a new thread has a small stack, which a support header widens. */
public final class Stacks {
    private static final long SMALL = 64 * 1024;

    private Stacks() {}

    public static List<TextEdit> widen(SourceText file, Project project) {
        return SupportHeader.of(Stacks.class, "advise_stacks.h").includeIn(file, project);
    }

    /** Whether the code may need much stack, on some input or in some build. */
    public static boolean mayGrow(Reach reach, Project project) {
        return reach.regions().stream().anyMatch(region -> callsItself(region, reach) || declaresMuch(region, project));
    }

    private static boolean callsItself(Ref region, Reach reach) {
        return new Reach(reach.graph(), List.of(region))
                .calls()
                .anyMatch(call -> reach.targets(call).contains(region));
    }

    private static boolean declaresMuch(Ref ref, Project project) {
        Region region = project.program().region(ref);
        Code code = project.code(ref.unit());
        Location start = project.locate(ref.unit(), region.place());
        Location end = project.locate(ref.unit(), region.end());
        return code.functionAt(start).stream()
                .flatMap(function -> Nodes.all(function, Statement.Declarator.class))
                .filter(declarator -> start.compareTo(code.locate(declarator.first())) <= 0
                        && code.locate(declarator.first()).compareTo(end) <= 0)
                .anyMatch(declarator -> mayBeLarge(declarator, code));
    }

    private static boolean mayBeLarge(Statement.Declarator declarator, Code code) {
        int last = declarator.initializer().map(value -> value.first() - 2).orElse(declarator.last());
        return declarator.symbol() instanceof Symbol.Variable variable
                && variable.storage() == Symbol.Storage.AUTOMATIC
                && (Constants.sizeOf(variable.type()).orElse(Long.MAX_VALUE) > SMALL
                        || (variable.type() instanceof CType.Array
                                && !IntStream.rangeClosed(variable.token(), last)
                                        .allMatch(code::isWritten)));
    }
}
