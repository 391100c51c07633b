package advise.parallel;

import static java.util.stream.Collectors.joining;

import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.model.Unit;

/** Whether a region may be changed: by default only if the result is right on every input, and has the same bits. */
public final class Permission {
    public static final String TRUST = "With --trust-profile you vouch for it.";

    private Permission() {}

    /** Declines unless the verdict holds on every input without a guard, or the user vouches for it. */
    public static void require(Evidence evidence, Candidate candidate, Context context) {
        if (evidence.isCertain() || context.options().trustProfile()) {
            return;
        }
        String doubt = evidence.doubts().stream()
                .findFirst()
                .map(first -> ", and " + words(first))
                .orElse("");
        String kills = candidate.loop().stream()
                .flatMap(loop -> loop.annotations().suggestions().stream())
                .map(suggestion -> suggestion.text() + " at "
                        + suggestion.place().file() + ":" + suggestion.place().line())
                .collect(joining(" and "));
        throw new Declined(
                "it is parallel only as observed" + doubt,
                kills.isEmpty() ? TRUST : "Add " + kills + " ('advise annotate' does). " + TRUST);
    }

    /** Declines a floating-point reduction unless the user, or the build of the unit, allows another order. */
    public static void requireReassociation(String data, Unit unit, Context context) {
        boolean byBuild = unit.compilation().arguments().stream()
                .filter(option ->
                        option.matches("-Ofast|-O\\w?|-f(no-)?(fast-math|associative-math|unsafe-math-optimizations)"))
                .reduce((earlier, later) -> later.matches("-O\\w?") && earlier.startsWith("-f") ? earlier : later)
                .filter(option -> !option.matches("-O\\w?|-fno-.*"))
                .isPresent();
        if (!byBuild && !context.options().reassociate()) {
            throw new Declined(
                    "the floating-point reduction on " + data + " may give other bits in another order",
                    "With --reassociate you allow that.");
        }
    }

    private static String words(Doubt doubt) {
        String subject = doubt.subject();
        String what = switch (doubt.kind()) {
            case MAY_OVERLAP ->
                subject.equals(doubt.other())
                        ? "two uses of " + subject + " might overlap"
                        : subject + " might overlap " + doubt.other();
            case INDIRECT_INDEX, SUBSCRIPTS -> "parallel accesses might meet in " + subject;
            case STALE_READ -> subject + " might be read before it is written";
            case LIVE_AFTER -> subject + " might be read afterwards";
            case OTHER_USE, CARRIED_SCALAR -> subject + " might carry a value";
            case COUNT -> "the number of iterations might change";
            case TOO_COMPLEX -> "the code is too tangled for a proof";
            default -> "the order of the uses of " + subject + " might matter";
        };
        return what + " (" + doubt.from().file() + ":" + doubt.from().line() + ")";
    }
}
