package advise.advisor;

import advise.advisor.overlap.PipelineRule;
import advise.advisor.overlap.Speedups;
import advise.advisor.overlap.Subject;
import advise.advisor.suggest.Candidate;
import advise.advisor.suggest.MissingContracts;
import advise.advisor.suggest.Suggester;
import advise.advisor.trust.ProfiledCode;
import advise.analysis.StaticProgram;
import advise.analysis.pointers.Store;
import advise.findings.Blocker;
import advise.findings.Gain;
import advise.findings.LoopAnnotations;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.profile.Tally;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeks the annotations that each hot loop could use. */
final class AnnotationSearch {
    /** A promise is a burden, so a loop must take this share of the time to be worth one. */
    private static final double LEAST_SHARE = 0.01;

    private final ObservedProgram program;
    private final Speedups speedups;
    private final Lazy<ProfiledCode> code;
    private final Lazy<Suggester> suggester;

    AnnotationSearch(ObservedProgram program, Request request) {
        this.program = program;
        speedups = new Speedups(request.threads());
        code = new Lazy<>(() -> new ProfiledCode(program.profile(), program::locate));
        suggester = new Lazy<>(() -> new Suggester(code.get(), streamBuffers()));
    }

    /** Takes the loop's graph, if that shows all that orders its iterations. */
    LoopAnnotations inLoop(ObservedLoop loop, Notes notes, Supplier<Optional<Subject>> subject) {
        Ref ref = loop.function().ref().sibling(loop.graph().region());
        Tally tally = loop.observed().tally();
        double share = Math.min(
                1, (double) tally.work() / Math.max(1, program.profile().work()));
        if (loop.function().unit().compilation().isJava()) {
            return LoopAnnotations.NONE;
        } else if (notes.isBlocked()
                && notes.blockers().stream().allMatch(blocker -> blocker.kind() == Blocker.Kind.UNKNOWN_CALL)) {
            // The time in untraced code is not known, so neither is the loop's share.
            var gain = new Gain(share, speedups.parallelLoop(tally));
            return new LoopAnnotations(List.of(), List.of(), new MissingContracts(code.get()).in(ref, gain), List.of());
        }
        if (share < LEAST_SHARE || !PipelineRule.isHeavyEnough(tally)) {
            return LoopAnnotations.NONE;
        }
        return subject.get()
                .map(found -> suggester
                        .get()
                        .suggest(new Candidate(
                                code.get(),
                                found,
                                Settlement.of(loop, notes),
                                !notes.isBlocked(),
                                () -> possible(loop, ref))))
                .orElse(LoopAnnotations.NONE);
    }

    /** Where the analysis cannot follow the loop, any data that it reuses may carry a value. */
    private List<Candidate.Possible> possible(ObservedLoop loop, Ref ref) {
        StaticProgram statics = program.proofs().statics();
        if (statics.dependences(ref).isEmpty()) {
            return loop.observed().dependences().stream()
                    .filter(Dependence::carried)
                    .flatMap(seen -> Stream.of(seen.kind(), Dependence.Kind.RAW)
                            .map(kind -> new Candidate.Possible(kind, seen.data(), seen.fromPart(), seen.toPart())))
                    .toList();
        }

        return loop.observed().accesses().keySet().stream()
                .map(Access::data)
                .distinct()
                .flatMap(data -> statics.edges(ref, true).stream()
                        .filter(edge -> edge.objects().meets(statics.pointsTo().objectsOf(data)))
                        .map(edge -> new Candidate.Possible(edge.kind(), data, edge.fromPart(), edge.toPart())))
                .distinct()
                .toList();
    }

    private Predicate<Data> streamBuffers() {
        Set<Store> buffers = code.get()
                .allCalls()
                .filter(call -> code.get().calleeOf(call).matches("setv?buf(fer)?|fmemopen"))
                .flatMap(call -> code.get().arguments(call).stream())
                .flatMap(argument -> program.proofs()
                        .statics()
                        .pointsTo()
                        .stores(program.proofs().statics().pointsTo().of(argument)))
                .collect(Collectors.toSet());
        return data -> !buffers.isEmpty()
                && program.proofs()
                        .statics()
                        .pointsTo()
                        .stores(program.proofs().statics().pointsTo().objectsOf(data))
                        .anyMatch(buffers::contains);
    }
}
