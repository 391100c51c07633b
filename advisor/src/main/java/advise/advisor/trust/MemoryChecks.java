package advise.advisor.trust;

import static advise.model.Unit.NONE;

import advise.findings.AnnotationCheck;
import advise.findings.AnnotationCheck.Note;
import advise.findings.AnnotationCheck.Outcome;
import advise.model.Annotation;
import advise.model.Site;
import advise.profile.Observation;
import advise.profile.OutsideCall;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the annotations that the runtime watches: those about the memory behind a pointer, and about results. */
record MemoryChecks(ProfiledCode code, Promise promise) {
    private static final int MOST_CONTRADICTIONS = 3;

    AnnotationCheck check() {
        List<Observation> against =
                observed(Observation.Kind.values()).filter(this::contradicts).toList();
        List<Observation> certain = against.stream()
                .filter(seen -> !isIndeterminate(seen) && unknownWriter(seen).isEmpty())
                .toList();
        if (!certain.isEmpty()) {
            return promise.check(
                    Outcome.REFUTED, "is false: " + fault(certain.get(0).kind()), notes(certain));
        }
        Optional<OutsideCall> excuse =
                against.stream().flatMap(seen -> unknownWriter(seen).stream()).findFirst();
        if (excuse.isPresent()) {
            return promise.check(
                    Outcome.DOUBTFUL,
                    "is not trusted: " + fault(Observation.Kind.READ) + ", unless "
                            + excuse.get().name() + ", which is not traced, has rewritten it",
                    notes(against));
        }
        return coverage();
    }

    private AnnotationCheck coverage() {
        boolean tested = observed(Observation.Kind.TESTED).findAny().isPresent();
        boolean skipped = observed(Observation.Kind.SKIPPED).findAny().isPresent();
        if (promise.calls().stream().noneMatch(call -> code.ran(call) && isWatched(call))) {
            return promise.check(Outcome.NOT_EXERCISED, "was not exercised: no run made a call that it applies to");
        } else if (promise.kind() != Annotation.Kind.KILL
                && observed(Observation.Kind.REACHED).findAny().isEmpty()
                && promise.kind().isOnParameter()) {
            return promise.check(Outcome.NOT_EXERCISED, "was not exercised: no run passed memory there");
        } else if (promise.kind() == Annotation.Kind.CONSTRUCTOR
                && promise.bodies().isEmpty()) {
            return promise.check(Outcome.UNTESTABLE, "cannot be tested: the function is not traced");
        } else if (tested
                || promise.kind() == Annotation.Kind.RETALIAS
                || promise.kind() == Annotation.Kind.CONSTRUCTOR
                || allowsAnything()) {
            return skipped
                    ? promise.check(
                            Outcome.PARTLY_HELD, "held wherever the runs could test it, which was not each time")
                    : promise.check(Outcome.HELD, "held");
        }
        return promise.check(
                Outcome.UNTESTABLE,
                promise.kind() != Annotation.Kind.KILL
                                && promise.bodies().isEmpty()
                                && promise.kind() != Annotation.Kind.REF
                        ? "cannot be tested: the function is not traced"
                        : "could not be tested: the pointer was null, led to memory that traced code did not make, or to an object that another argument shares");
    }

    private boolean isWatched(Ref call) {
        return promise.kind() == Annotation.Kind.KILL
                || code.program().contract(call).isPresent();
    }

    private boolean allowsAnything() {
        int argument = promise.key().argument();
        return promise.calls().stream()
                .flatMap(call -> code.program().contract(call).stream())
                .anyMatch(contract -> contract.has(Annotation.Kind.REF, argument)
                        && contract.has(Annotation.Kind.MOD, argument)
                        && promise.kind() != Annotation.Kind.KILLS);
    }

    private Stream<Observation> observed(Observation.Kind... kinds) {
        return promise.calls().stream()
                .flatMap(call -> code.observed(call, kinds))
                .filter(seen -> promise.key().argument() == NONE
                        || seen.argument() == promise.key().argument());
    }

    private boolean contradicts(Observation seen) {
        boolean read = seen.kind() == Observation.Kind.READ
                && seen.read().filter(site -> !code.isLoan(site)).isPresent();
        return switch (promise.kind()) {
            case KILL -> read;
            case KILLS -> read || seen.kind() == Observation.Kind.KEPT;
            case MOD ->
                read
                        && isThroughPointer(seen.read())
                        && !has(seen, Annotation.Kind.REF)
                        && !has(seen, Annotation.Kind.KILLS);
            case REF -> seen.kind() == Observation.Kind.CHANGED && isThroughPointer(seen.write());
            case RETALIAS -> seen.kind() == Observation.Kind.RESULT_ELSEWHERE;
            default -> seen.kind() == Observation.Kind.RESULT_OLD;
        };
    }

    private boolean has(Observation seen, Annotation.Kind kind) {
        return code.program()
                .contract(seen.call())
                .filter(contract -> contract.has(kind, seen.argument()))
                .isPresent();
    }

    /** REF and MOD speak of the pointer. A variable that the function uses by name is a matter for STATELESS. */
    private boolean isThroughPointer(Optional<Ref> site) {
        return site.map(found -> code.program().site(found).shape() == Site.Shape.INDIRECT)
                .orElse(true);
    }

    /** Bytes that never had a value, such as padding, are dead whoever reads them. */
    private boolean isIndeterminate(Observation seen) {
        return promise.kind() == Annotation.Kind.KILL
                && seen.write().isEmpty()
                && code.startsIndeterminate(seen.data());
    }

    /** An unknown call that may have come between the annotation and the read: one in every loop that holds the first. */
    private Optional<OutsideCall> unknownWriter(Observation seen) {
        List<RegionProfile> loops = code.observed(seen.call(), Observation.Kind.REACHED)
                .flatMap(reached -> reached.loop().stream())
                .map(code.profile()::of)
                .toList();
        return code.profile().outsideCalls().stream()
                .filter(call -> seen.kind() == Observation.Kind.READ && promise.kind() == Annotation.Kind.KILL)
                .filter(call ->
                        call.isUnknown() && code.program().contract(call.call()).isEmpty())
                .filter(call ->
                        loops.stream().allMatch(loop -> loop.outsideCalls().contains(call)))
                .findFirst();
    }

    private String fault(Observation.Kind kind) {
        return switch (kind) {
            case READ ->
                promise.kind() == Annotation.Kind.KILL
                        ? "a value from before it is read afterwards"
                        : "a value from before the call is read";
            case CHANGED -> "the call changes that memory";
            case KEPT -> "the call leaves a part of the object as it was";
            case RESULT_ELSEWHERE -> "the result points into another object";
            default -> "the result is not memory that the call allocated";
        };
    }

    private List<Note> notes(List<Observation> against) {
        return against.stream()
                .map(this::notes)
                .distinct()
                .limit(MOST_CONTRADICTIONS)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private List<Note> notes(Observation seen) {
        List<Note> notes = new ArrayList<>();
        seen.read()
                .ifPresent(site -> notes.add(at(
                        site,
                        seen.write().isPresent() ? "is read here" : "is read here, and still has its initial value")));
        seen.write()
                .ifPresent(site -> notes.add(
                        at(site, seen.kind() == Observation.Kind.CHANGED ? "is written here" : "got that value here")));
        if (promise.kind() != Annotation.Kind.KILL) {
            notes.add(new Note(code.locateCall(seen.call()), "in this call of " + promise.subject()));
        }
        return notes;
    }

    private Note at(Ref site, String what) {
        return new Note(code.locateSite(site), "'" + code.program().site(site).name() + "' " + what);
    }
}
