package advise.advisor;

import advise.findings.Advice;
import advise.findings.Edit;
import advise.findings.Judgement;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.model.Compilation;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import java.util.List;
import java.util.stream.Stream;

/**
 * Restates the advice on a loop for Java. A parallel stream has no clauses and takes a loop of any form. It reduces one
 * value, and every other role takes an edit.
 */
final class JavaTerms {
    private JavaTerms() {}

    static Judgement restate(Judgement judgement) {
        return new Judgement(
                judgement.verdict(),
                judgement.variables().stream()
                        .filter(role -> !(role.name().equals(Variable.HIDDEN) && role.role() == Role.LINEAR))
                        .toList(),
                judgement.blockers(),
                judgement.advice().map(JavaTerms::restate));
    }

    private static Advice restate(Advice advice) {
        List<VariableRole> reductions = Stream.concat(
                        advice.clauses().stream(), advice.edits().stream().flatMap(edit -> edit.roles().stream()))
                .filter(role -> role.role() == Role.REDUCTION)
                .toList();
        List<VariableRole> reduced =
                reductions.size() == 1 && advice.clauses().containsAll(reductions) ? reductions : List.of();
        Stream<Edit> variables = advice.clauses().stream()
                .filter(role -> !reduced.contains(role) && !isOnlyForGcc(role, advice))
                .map(role -> new Edit(
                        role.role() == Role.REDUCTION ? Edit.Kind.OWN_COPY : Edit.Kind.IN_LAMBDA,
                        role.name(),
                        List.of(role)));
        return new Advice(
                reduced,
                Stream.concat(variables, advice.edits().stream().flatMap(JavaTerms::restate))
                        .toList(),
                advice.caveats(),
                advice.copies());
    }

    private static boolean isOnlyForGcc(VariableRole role, Advice advice) {
        return role.role() == Role.FIRSTPRIVATE
                && advice.clauses().contains(VariableRole.of(role.name(), Role.LASTPRIVATE));
    }

    private static Stream<Edit> restate(Edit edit) {
        return switch (edit.kind()) {
            case LOOP_FORM, WIDE_RANGE, IN_MACRO, START_USES_CLAUSE -> Stream.empty();
            case INDEX_READ_AFTER, TRUTH_VALUE -> Stream.of(edit);
            default -> {
                boolean linear = edit.roles().stream().allMatch(role -> role.role() == Role.LINEAR);
                yield Stream.of(
                        new Edit(linear ? Edit.Kind.IN_LAMBDA : Edit.Kind.OWN_COPY, edit.subject(), edit.roles()));
            }
        };
    }

    static List<String> withoutDebugging(Program program) {
        return program.units().stream()
                .map(Unit::compilation)
                .filter(Compilation::lacksDebugging)
                .map(compilation -> compilation.source().replaceAll(".*/|\\.class$", ""))
                .distinct()
                .sorted()
                .toList();
    }
}
