package advise.parallel.loops;

import advise.findings.Advice;
import advise.findings.Caveat;
import advise.findings.Doacross;
import advise.findings.Evidence;
import advise.findings.LoopFinding;
import advise.findings.Verdict;
import advise.parallel.Candidate;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Hazards;
import advise.parallel.Permission;
import advise.parallel.Reach;
import advise.parallel.Strategy;
import advise.parallel.data.Replicas;
import advise.parallel.data.ThreadLocals;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.parallel.draft.Team;
import advise.profile.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Shares out the iterations of a parallel or a DOACROSS loop. */
public final class LoopStrategy implements Strategy {
    private static final Set<Verdict> KINDS = Set.of(Verdict.DOALL, Verdict.REDUCTION, Verdict.DOACROSS);

    @Override
    public boolean takes(Candidate candidate) {
        return candidate.loop().isPresent()
                && candidate.planned().kind() instanceof Verdict verdict
                && KINDS.contains(verdict);
    }

    @Override
    public Change rewrite(Candidate candidate, Context context) {
        LoopFinding finding = candidate.loop().orElseThrow();
        Optional<Doacross> doacross = finding.prospect()
                .doacross()
                .filter(found -> candidate.planned().kind() == Verdict.DOACROSS);
        Advice advice = doacross.map(Doacross::advice)
                .or(() -> finding.judgement().advice())
                .orElseThrow();
        Evidence evidence =
                finding.judgement().verdict().equals(candidate.planned().kind())
                        ? finding.evidence()
                        : Evidence.OBSERVED;
        List<Ref> copies = Reach.regionsAt(finding.location(), true, context.project());
        List<Ref> ran = copies.stream()
                .filter(region -> context.profile().of(region).tally().iterations() > 0)
                .toList();
        if (ran.isEmpty() || (copies.size() > 1 && !advice.copies().isEmpty())) {
            throw new Declined("it is compiled more than once, and each time needs copies of other data");
        }
        LoopCode loop = LoopCode.of(ran.get(0), context);
        var draft = new Draft(loop);
        Set<Ref> threadLocals = ThreadLocals.share(advice, draft);
        copies.forEach(region -> Hazards.require(Reach.of(region, loop.reach().graph()), threadLocals, context));
        loop.requireNoDirective();

        Header header = Header.of(advice, doacross.isPresent(), draft);
        Replicas.give(advice, finding.annotations().reliances(), header.computed(), draft);
        Locks.protect(finding.annotations().reliances(), draft);
        header.write();
        boolean guarded = !context.options().trustProfile()
                && (evidence.isGuarded() || !evidence.premises().isEmpty());
        if (guarded) {
            new Guards(evidence, advice, draft).write();
        }
        doacross.ifPresentOrElse(
                found -> Waits.write(found, header.index(), draft),
                () -> new Sharing(finding, advice, header.counted(), draft).write(guarded));

        // What no option can mend is said first.
        if (!evidence.isGuarded()) {
            Permission.require(evidence, candidate, context);
        }
        advice.caveats().forEach(caveat -> heed(caveat, draft));
        return draft.finish(candidate, Team.SHARING);
    }

    private static void heed(Caveat caveat, Draft draft) {
        Context context = draft.loop().context();
        if (caveat.kind() == Caveat.Kind.ROUNDING || caveat.kind() == Caveat.Kind.UNORDERED_VALUES) {
            Permission.requireReassociation(
                    caveat.subject(), draft.loop().code().model(), context);
            draft.add(Slot.NOTE, "The reduction on " + caveat.subject() + " may give other bits.");
        } else if (caveat.kind() == Caveat.Kind.SHORT_CIRCUIT
                && !context.options().trustProfile()) {
            throw new Declined(
                    "threads would evaluate operands of " + caveat.subject() + " that the serial loop skips",
                    Permission.TRUST);
        }
    }
}
