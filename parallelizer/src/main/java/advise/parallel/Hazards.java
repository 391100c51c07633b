package advise.parallel;

import advise.findings.Location;
import advise.model.Region;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.SourceText;
import advise.source.Words;
import java.util.List;
import java.util.Set;

/** What no profile shows and yet can make threads wrong, in all the code that a region may run. */
public final class Hazards {
    private static final String FLOATING_ENVIRONMENT =
            "fe(set|get|test|clear|hold|update|enable|raise)(env|except|exceptflag|round|mode)|.*(_mm_[gs]etcsr|mxcsr)";

    private final Context context;
    private final Program program;
    private final Reach reach;

    private Hazards(Reach reach, Context context) {
        this.context = context;
        this.reach = reach;
        program = context.project().program();
    }

    /** Declines if there is one. */
    public static void require(Reach reach, Context context) {
        require(reach, Set.of(), context);
    }

    /** The same, but for some thread-local variables, which the caller deals with. */
    public static void require(Reach reach, Set<Ref> handled, Context context) {
        var hazards = new Hazards(reach, context);
        hazards.memory(handled);
        hazards.process();
        Set<String> switchable = SwitchableMacros.in(context.project());
        reach.regions().forEach(region -> hazards.text(region, switchable));
    }

    private void memory(Set<Ref> handled) {
        reach.variables()
                .filter(variable -> !handled.contains(variable))
                .map(program::variable)
                .filter(variable -> variable.storage() == Variable.Storage.THREAD_LOCAL)
                .findFirst()
                .ifPresent(variable -> {
                    throw new Declined(
                            "other threads would see their own " + variable.name() + ", which is thread-local");
                });
        reach.sites().map(program::site).filter(Site::ordered).findFirst().ifPresent(site -> {
            throw new Declined("the order of accesses to the volatile or atomic " + site.name() + " may matter");
        });
    }

    private void process() {
        boolean floating = reach.uses()
                .anyMatch(use -> use.expr().type().isFloating() || use.expr().type() == Type.COMPLEX);
        for (Unit unit : program.units()) {
            List<String> called =
                    unit.calls().stream().map(call -> call.callee().name()).toList();
            for (String name : called) {
                if (floating && name.matches(FLOATING_ENVIRONMENT)) {
                    throw new Declined(
                            "the program calls " + name + ", and each thread has its own floating-point environment");
                }
                if (name.matches("fork|daemon") && called.stream().noneMatch(other -> other.matches("exec[lv]p?e?"))) {
                    throw new Declined("the program calls " + name + ", after which OpenMP may hang in the child");
                }
            }
        }
    }

    /** The region's own text must be the same in every build. For its callees, the user may vouch. */
    private void text(Ref ref, Set<String> switchable) {
        Region region = program.region(ref);
        Location start = context.project().locate(ref.unit(), region.place());
        SourceText file = context.project()
                .file(start.file())
                .orElseThrow(() -> new Declined("its code in " + start.file() + " is gone"));
        boolean own = ref.equals(reach.regions().get(0));
        boolean trusted = context.options().trustProfile();
        int from = Math.max(0, file.offset(start.line(), start.column()));
        int dead = 0;
        for (Words.Word word : file.words()
                .between(
                        from,
                        Math.max(
                                from,
                                file.offset(region.end().line(), region.end().column()) + 1))) {
            String place = start.file() + ":" + file.line(word.start());
            if (dead > 0 || word.text().matches("(?s)#\\s*if\\s+0\\s*(/[/*].*)?")) {
                dead += word.directive().startsWith("if")
                        ? 1
                        : word.directive().equals("endif")
                                        || (dead == 1 && word.directive().equals("else"))
                                ? -1
                                : 0;
            } else if (word.text().matches("(?s)#\\s*pragma\\s+omp\\b.*")) {
                throw new Declined("it already holds an OpenMP directive at " + place);
            } else if (word.directive().matches("(el)?if(n?def)?") && (own || !trusted)) {
                throw new Declined(
                        "another build may compile other code at the #" + word.directive() + " at " + place,
                        own ? "" : Permission.TRUST);
            } else if (switchable.contains(word.text()) && !trusted) {
                throw new Declined(
                        "another build may give " + word.text() + " at " + place + " other code", Permission.TRUST);
            }
        }
    }
}
