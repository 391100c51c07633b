package advise.advisor.proof;

import advise.analysis.effects.Order;
import advise.analysis.effects.Spot;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Trace;
import advise.findings.Location;
import advise.findings.Pipeline;
import advise.findings.Role;
import advise.findings.Staging;
import advise.findings.VariableRole;
import advise.model.Place;
import advise.model.Site;
import advise.model.Unit;
import advise.profile.Data;
import advise.profile.Part;
import advise.units.LibraryEffects;
import advise.units.LineBuffers;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places the moments of a trace in the stages of a pipeline. Unless they are laid out exactly, code on a line that stages share may be in any of them. */
record Stages(Attempt attempt, Pipeline pipeline) {
    private static final String EXITS = "_?exit|_Exit|abort|errx?";
    /** Whether the stages keep {@code to} behind {@code from}, in the same iteration or in a later one. */
    boolean follows(Reference from, Reference to, boolean carried) {
        List<Integer> sources = of(from.moment(), from.spot());
        List<Integer> sinks = of(to.moment(), to.spot());
        return sources.stream()
                .allMatch(source -> sinks.stream()
                        .allMatch(sink -> source <= sink
                                && (!carried
                                        || IntStream.rangeClosed(source, sink).anyMatch(this::isOrdered))));
    }

    /** Whether the read has its own copy of a variable that the loop's own code assigns anew. */
    boolean isHandedOn(Reference read, Reference write) {
        Spot spot = write.spot();
        return !read.writes()
                && write.moment().part().kind() == Part.Kind.STATEMENT
                && !read.moment().part().equals(write.moment().part())
                && read.spot().name().equals(spot.name())
                && read.base().equals(write.base())
                && pipeline.privateData().contains(spot.name())
                && spot.site() != Unit.NONE
                && attempt.trace.code().unit().sites().get(spot.site()).shape() == Site.Shape.WHOLE;
    }

    /** With the roles that the stages give. Data that is handed on starts with its first value, too. */
    Claims.Memory staged(Claims.Memory claim) {
        String name = claim.roles().get(0).name();
        var first = VariableRole.of(name, Role.FIRSTPRIVATE);
        boolean starts = isHanded(claim)
                || pipeline.staging().stream()
                        .flatMap(staging -> staging.advice().edits().stream())
                        .anyMatch(edit -> edit.roles().contains(first));
        return starts
                ? new Claims.Memory(
                        claim.accesses(),
                        Stream.concat(claim.roles().stream(), Stream.of(first)).toList(),
                        claim.whole())
                : claim;
    }

    /** Whether each copy holds what the one variable would: only the first stage writes it, and hands it on whole. */
    boolean isExact(Claims.Memory claim, List<Reference> members) {
        return isHanded(claim)
                && members.stream()
                        .filter(Reference::writes)
                        .allMatch(write -> of(write.moment(), write.spot()).equals(List.of(0)));
    }

    private boolean isHanded(Claims.Memory claim) {
        String name = claim.roles().get(0).name();
        return isHanded(name)
                && claim.accesses().get(0).data() instanceof Data.Named named
                && attempt.program
                        .pointsTo()
                        .program()
                        .variable(named.variable())
                        .name()
                        .equals(name);
    }

    private boolean isHanded(String name) {
        return pipeline.staging().stream()
                .flatMap(staging -> staging.variables().stream())
                .anyMatch(owned -> owned.flow() == Staging.Flow.HANDED
                        && owned.stage() == 0
                        && owned.name().equals(name));
    }

    /** Whether the later access is one of {@code getline} to a buffer that each thread has its own of. */
    boolean hasOwnLine(Reference from, Reference to) {
        return pipeline.staging().stream()
                        .flatMap(staging -> staging.variables().stream())
                        .anyMatch(owned -> owned.flow() == Staging.Flow.LINE)
                && isOfReader(to)
                && (to.writes() || isOfReader(from));
    }

    private boolean isOfReader(Reference access) {
        Spot spot = access.spot();
        return spot.function().equals(attempt.trace.code().ref())
                && (spot.site() == Unit.NONE
                        ? spot.name().matches(LineBuffers.READERS)
                        : LineBuffers.isOfReader(
                                attempt.trace.code().unit(), attempt.loop().region(), spot.site()));
    }

    /** Whether a read of private data finds the write. The tail runs on another thread, which has only what the first stage hands on. */
    boolean reaches(Reference write, Reference read) {
        return read.writes()
                || !isRotated(read)
                || (of(write.moment(), write.spot()).equals(List.of(0))
                        && isHanded(read.spot().name().replaceFirst("\\.\\w+(\\.\\w+)*$", "")))
                || isRotated(write);
    }

    private boolean isRotated(Reference access) {
        return pipeline.staging().stream()
                .flatMap(staging -> staging.placements().stream())
                .anyMatch(piece -> piece.rotated() && compare(piece.statement(), place(access.moment())) == 0);
    }

    /** Calls whose order matters must share an ordered stage, but for the input and the output that the runs told apart. */
    boolean keepsOrder(Trace.Effect effect) {
        List<Integer> own = of(effect.moment(), effect.order().spot());
        if (isQueued(effect) || waits(effect)) {
            return true;
        }
        return EffectCheck.needsOnlyOrder(effect)
                && (!pipeline.queuesOutput()
                        || effect.order().kind() != Order.Kind.IO
                        || attempt.ran(effect.order().spot()))
                && own.size() == 1
                && isOrdered(own.get(0))
                && attempt.trace.effects().stream()
                        .filter(other -> other.order().kind() == effect.order().kind()
                                && !isQueued(other)
                                && !waits(other)
                                && !of(other.moment(), other.order().spot()).equals(own))
                        .allMatch(other -> pipeline.splitsStreams()
                                && effect.order().kind() == Order.Kind.IO
                                && attempt.ran(effect.order().spot())
                                && !other.order()
                                        .spot()
                                        .name()
                                        .equals(effect.order().spot().name()));
    }

    /** An error check of the first stage lets all earlier iterations end, and no later one has started. */
    private boolean waits(Trace.Effect effect) {
        Spot spot = effect.order().spot();
        return pipeline.staging().isPresent()
                && (EffectCheck.needsOnlyOrder(effect) || effect.order().kind() == Order.Kind.NO_RETURN)
                && !effect.moment().commutative()
                && of(effect.moment(), spot).equals(List.of(0))
                && (spot.name().matches(EXITS) || (LibraryEffects.writesStream(spot.name()) && !attempt.ran(spot)));
    }

    private boolean isQueued(Trace.Effect effect) {
        return pipeline.queuesOutput()
                && EffectCheck.needsOnlyOrder(effect)
                && LibraryEffects.writesStream(effect.order().spot().name());
    }

    private Place place(Moment moment) {
        return moment.part().kind() == Part.Kind.LOOP
                ? attempt.trace
                        .code()
                        .unit()
                        .regions()
                        .get(moment.part().index())
                        .place()
                : attempt.statement(moment).place();
    }

    private List<Integer> of(Moment moment, Spot spot) {
        Place place = place(moment);
        List<Integer> all = IntStream.range(0, pipeline.stages().size()).boxed().toList();
        List<Integer> holding = pipeline.staging()
                .map(staging -> placed(staging, place, moment, spot))
                .orElseGet(() -> all.stream()
                        .filter(stage -> pipeline.stages().get(stage).code().stream()
                                .anyMatch(
                                        span -> span.start().line() <= place.line() && place.line() <= span.endLine()))
                        .toList());
        return holding.isEmpty() ? all : holding;
    }

    /** An access in the statement's own code may be an argument of any call that starts before it. */
    private List<Integer> placed(Staging staging, Place statement, Moment moment, Spot spot) {
        List<Staging.Placement> pieces = staging.placements().stream()
                .filter(piece -> compare(piece.statement(), statement) == 0)
                .toList();
        boolean isLibraryCall = spot.site() == Unit.NONE
                && spot.function().equals(attempt.trace.code().ref());
        Place call = moment.part().kind() == Part.Kind.CALL && !isLibraryCall
                ? attempt.trace.code().unit().calls().get(moment.part().index()).place()
                : spot.place();
        List<Staging.Placement> exact = pieces.stream()
                .filter(piece -> (moment.part().kind() == Part.Kind.CALL || isLibraryCall)
                        && piece.call().filter(own -> compare(own, call) == 0).isPresent())
                .toList();
        boolean direct = moment.part().kind() == Part.Kind.STATEMENT;
        return (exact.isEmpty() ? pieces : exact)
                .stream()
                        .filter(piece ->
                                !direct || piece.call().stream().allMatch(own -> compare(own, spot.place()) <= 0))
                        .map(Staging.Placement::stage)
                        .distinct()
                        .toList();
    }

    private static int compare(Location location, Place place) {
        return location.line() == place.line()
                ? Integer.compare(location.column(), place.column())
                : Integer.compare(location.line(), place.line());
    }

    private boolean isOrdered(int stage) {
        return !pipeline.stages().get(stage).replicable();
    }
}
