package advise.advisor;

import advise.advisor.proof.Claims;
import advise.findings.Advice;
import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Judgement;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.findings.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the rules have found about one loop, and the verdict that follows. */
final class Notes {
    /** More would only repeat themselves; the shortest distances are kept. */
    private static final int BLOCKERS_PER_SUBJECT = 4;

    private static final int SUBJECTS_PER_KIND = 25;

    private static final Comparator<Blocker> BLOCKER_ORDER = Comparator.comparing(Blocker::kind)
            .thenComparingLong(Blocker::distance)
            .thenComparing(Blocker::to)
            .thenComparing(Blocker::from)
            .thenComparing(Blocker::subject);
    private static final Comparator<VariableRole> ROLE_ORDER =
            Comparator.comparing(VariableRole::role).thenComparing(VariableRole::name);

    private final Set<VariableRole> variables = new LinkedHashSet<>();
    private final Set<VariableRole> clauses = new LinkedHashSet<>();
    private final Set<Edit> edits = new LinkedHashSet<>();
    private final List<Advice.Copy> copies = new ArrayList<>();
    private final List<Claims.Memory> claimed = new ArrayList<>();
    private final Map<Integer, Role> scalars = new HashMap<>();
    private final Set<Caveat> caveats = new LinkedHashSet<>();
    private final List<Blocker> blockers = new ArrayList<>();
    private final Set<String> usedByStart = new HashSet<>();

    void block(Blocker blocker) {
        blockers.add(blocker);
    }

    /** Takes back one mention of a blocker. */
    void withdraw(Blocker blocker) {
        blockers.remove(blocker);
    }

    boolean isBlocked() {
        return !blockers.isEmpty();
    }

    /** All of them, where a judgement lists only the first few. */
    List<Blocker> blockers() {
        return Collections.unmodifiableList(blockers);
    }

    List<VariableRole> roles() {
        return variables.stream().sorted(ROLE_ORDER).toList();
    }

    void role(VariableRole role) {
        variables.add(role);
    }

    Set<String> namesWithRoles() {
        return variables.stream().map(VariableRole::name).collect(Collectors.toSet());
    }

    /** Gives a variable a role that the directive can state. */
    void clause(VariableRole role) {
        clauseAlone(role);
        if (role.role() == Role.LASTPRIVATE) {
            // Without this, gcc leaves garbage in the variable after a loop that does not iterate.
            clauses.add(VariableRole.of(role.name(), Role.FIRSTPRIVATE));
        }
    }

    /** The same, for a loop that is known to iterate. */
    void clauseAlone(VariableRole role) {
        role(role);
        clauses.add(role);
    }

    void edit(Edit edit) {
        edit.roles().forEach(this::role);
        edits.add(edit);
    }

    /** Records that no clause reaches the data of a group, so that its roles take a copy made by hand. */
    void copy(Group group, List<VariableRole> roles) {
        copies.add(new Advice.Copy(roles, group.accesses()));
    }

    /** Records, for the proof, which accesses got some roles. */
    void claim(Group group, List<VariableRole> roles) {
        claimed.add(new Claims.Memory(group.accesses(), roles, group.isWhole()));
    }

    /** The same for a variable outside memory. */
    void claim(int variable, Role role) {
        scalars.put(variable, role);
    }

    Claims claims() {
        return new Claims(
                claimed, scalars, blockers.stream().map(Blocker::subject).collect(Collectors.toSet()));
    }

    void caveat(Caveat.Kind kind, String subject) {
        caveats.add(new Caveat(kind, subject));
    }

    /** Records a variable that the first value of the index depends on. */
    void startUses(String name) {
        usedByStart.add(name);
    }

    Judgement judgement() {
        List<VariableRole> roles = roles();
        if (isBlocked()) {
            return blocked(roles, blockers);
        }
        boolean reduces = roles.stream().anyMatch(role -> role.role() == Role.REDUCTION);
        return new Judgement(reduces ? Verdict.REDUCTION : Verdict.DOALL, roles, List.of(), Optional.of(advice()));
    }

    Advice advice() {
        Stream<Edit> forStart = clauses.stream()
                .filter(clause -> usedByStart.contains(clause.name()))
                .map(clause -> Edit.of(Edit.Kind.START_USES_CLAUSE, clause.name()));
        return new Advice(
                clauses.stream().sorted(ROLE_ORDER).toList(),
                Stream.concat(edits.stream(), forStart)
                        .distinct()
                        .sorted(Comparator.comparing(Edit::kind).thenComparing(Edit::subject))
                        .toList(),
                caveats.stream()
                        .sorted(Comparator.comparing(Caveat::kind).thenComparing(Caveat::subject))
                        .toList(),
                List.copyOf(copies));
    }

    /** The judgement on a loop with at least one blocker. */
    static Judgement blocked(List<VariableRole> roles, List<Blocker> blockers) {
        Map<Blocker.Kind, Map<String, List<Blocker>>> sorted = blockers.stream()
                .sorted(BLOCKER_ORDER)
                .collect(Collectors.groupingBy(
                        Blocker::kind,
                        TreeMap::new,
                        Collectors.groupingBy(Blocker::subject, LinkedHashMap::new, Collectors.toList())));
        List<Blocker> listed = sorted.values().stream()
                .flatMap(subjects -> subjects.values().stream().limit(SUBJECTS_PER_KIND))
                .flatMap(Notes::onDistinctLines)
                .toList();
        Verdict verdict = listed.get(0).kind().conclusive() ? Verdict.SEQUENTIAL : Verdict.UNDECIDED;
        return new Judgement(verdict, roles, listed, Optional.empty());
    }

    private static Stream<Blocker> onDistinctLines(List<Blocker> blockers) {
        Set<List<Object>> lines = new HashSet<>();
        return blockers.stream()
                .filter(blocker -> lines.add(List.of(
                        blocker.from().file(),
                        blocker.from().line(),
                        blocker.to().file(),
                        blocker.to().line())))
                .limit(BLOCKERS_PER_SUBJECT);
    }
}
