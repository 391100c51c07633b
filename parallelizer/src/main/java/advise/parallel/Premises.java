package advise.parallel;

import advise.findings.Premise;
import advise.source.Code;
import advise.source.Project;
import advise.source.TextEdit;
import java.util.List;

/** Holds later builds to the values of the macros that a proof rests on. */
public final class Premises {
    private Premises() {}

    /** As C. A macro may be any expression. */
    public static String test(Premise premise) {
        return "(" + premise.macro() + ") == " + premise.value();
    }

    public static boolean isEverUndefined(Premise premise, Project project) {
        return project.files().stream()
                .flatMap(file -> file.words().all().stream())
                .anyMatch(
                        word -> word.directive().equals("undef") && word.text().contains(premise.macro()));
    }

    /** Stops a build with another value, after the function that uses the macro. */
    public static TextEdit assertion(Premise premise, Project project) {
        Code code = project.code(project.unitsWith(premise.location().file()).get(0));
        return code.functionAt(premise.location())
                .flatMap(code::excerpt)
                .filter(function -> !isEverUndefined(premise, project))
                .orElseThrow(() -> new Declined("its proof rests on the value of " + premise.macro(), Permission.TRUST))
                .linesAfter(
                        List.of("_Static_assert(" + test(premise) + ", \"parallel code was proved for this value\");"))
                .onlyOnce();
    }
}
