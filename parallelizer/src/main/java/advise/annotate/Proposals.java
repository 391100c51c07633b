package advise.annotate;

import advise.findings.Findings;
import advise.findings.FunctionFinding;
import advise.findings.LoopFinding;
import advise.findings.Suggestion;
import advise.model.Annotation;
import advise.model.Refusal;
import advise.model.SourceLine;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses among the suggestions. What no run gives evidence for is taken only where the user names it. */
record Proposals(Findings findings, Wanted wanted) {
    List<Proposal> chosen() {
        List<Proposal> suggested = suggested().toList();
        Stream<Proposal> scratch =
                wanted.scratch().stream().flatMap(name -> scratch(name.replaceAll("\\s", ""), suggested));
        Stream<Proposal> commutative = wanted.commutative().stream().flatMap(name -> commutative(name, suggested));
        Set<List<Object>> seen = new HashSet<>();
        return Stream.of(scratch, suggested.stream().filter(Proposals::hasEvidence), commutative)
                .flatMap(some -> some)
                .filter(proposal -> !isThere(proposal) && seen.add(proposal.identity()))
                .toList();
    }

    /** The suggestions that wait for the user's word. */
    List<Suggestion> open() {
        Set<String> seen = new HashSet<>(wanted.scratch());
        seen.addAll(wanted.commutative());
        return suggested()
                .filter(proposal -> !hasEvidence(proposal))
                .map(Proposal::suggestion)
                .filter(suggestion -> seen.add(suggestion.subject()))
                .toList();
    }

    private static boolean hasEvidence(Proposal proposal) {
        return proposal.suggestion().kind() == Annotation.Kind.KILL
                || proposal.suggestion().kind() == Annotation.Kind.CONSTRUCTOR;
    }

    private static boolean isThere(Proposal proposal) {
        return relies(
                proposal.loop(),
                proposal.suggestion().kind(),
                proposal.suggestion().subject());
    }

    private static boolean relies(LoopFinding loop, Annotation.Kind kind, String subject) {
        return kind != Annotation.Kind.KILL
                && loop.annotations().reliances().stream()
                        .anyMatch(reliance ->
                                reliance.kind() == kind && reliance.subject().equals(subject));
    }

    private Stream<Proposal> suggested() {
        return loops().stream()
                .flatMap(loop ->
                        loop.annotations().suggestions().stream().map(suggestion -> new Proposal(loop, suggestion)));
    }

    private List<LoopFinding> loops() {
        return wanted.loops().isEmpty()
                ? findings.loops()
                : wanted.loops().stream().map(this::loopAt).toList();
    }

    private LoopFinding loopAt(SourceLine line) {
        String file = line.fileAmong(findings.loops().stream()
                .map(loop -> loop.location().file())
                .distinct()
                .toList());
        return findings.loops().stream()
                .filter(loop ->
                        loop.location().file().equals(file) && loop.location().line() == line.line())
                .findFirst()
                .orElseThrow(() -> new Refusal("no loop starts at " + file + ":" + line.line()));
    }

    private static Stream<Proposal> matching(Annotation.Kind kind, String name, List<Proposal> suggested) {
        return suggested.stream()
                .filter(proposal -> proposal.suggestion().kind() == kind
                        && proposal.suggestion().subject().equals(name));
    }

    private Stream<Proposal> scratch(String name, List<Proposal> suggested) {
        List<Proposal> found =
                matching(Annotation.Kind.SCRATCH, name, suggested).toList();
        if (found.isEmpty() && loops().stream().noneMatch(loop -> relies(loop, Annotation.Kind.SCRATCH, name))) {
            throw new Refusal("the runs show no workspace '" + name + "' in a hot loop; write ADVISE_SCRATCH(" + name
                    + "); at the top of the loop's body by hand");
        }
        return found.stream();
    }

    /** Any function that ran can be named, since the promise is about the function and not about a loop. */
    private Stream<Proposal> commutative(String name, List<Proposal> suggested) {
        List<FunctionFinding> functions = findings.functions().stream()
                .filter(function -> function.name().equals(name))
                .toList();
        if (functions.isEmpty() || loops().isEmpty()) {
            throw new Refusal(
                    "no traced function '" + name
                            + "' ran in a loop; for one that is not traced, write ADVISE_COMMUTATIVE after its prototype by hand");
        }
        Stream<Proposal> named = functions.stream()
                .map(function -> new Proposal(
                        loops().get(0),
                        Suggestion.commutative(name, function.location(), "You named it.", Optional.empty())));
        return Stream.concat(matching(Annotation.Kind.COMMUTATIVE, name, suggested), named)
                .filter(proposal ->
                        findings.loops().stream().noneMatch(loop -> relies(loop, Annotation.Kind.COMMUTATIVE, name)));
    }
}
