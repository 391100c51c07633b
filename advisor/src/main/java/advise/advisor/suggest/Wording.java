package advise.advisor.suggest;

import advise.findings.Gain;
import advise.findings.Suggestion;
import advise.model.Annotation;
import java.util.Optional;

/** Puts a KILL or a SCRATCH for one loop into words. */
record Wording(Candidate loop, Gain gain) {
    Suggestion of(Kill kill) {
        String name = kill.handle().name(loop.code().program());
        String object = kill.handle().address() ? name : "the memory behind " + name;
        return new Suggestion(
                Annotation.Kind.KILL,
                name,
                "ADVISE_KILL(" + kill.handle().text(loop.code().program()) + ");",
                loop.code().locate(kill.spot().region().unit(), kill.spot().place()),
                "On any input, no value that is in " + object + " " + point(kill.spot()) + " is read again.",
                "In " + loop.observed().tally().iterations()
                        + " iterations and after them, no value in it from before this point was read.",
                Optional.of(gain));
    }

    private String point(Spot spot) {
        return spot.equals(new Spot(loop.ref(), loop.blocks().loop().place()))
                ? "at the end of the loop's body"
                : "at this point";
    }

    Suggestion of(Workspace workspace) {
        String name = workspace.handle().name(loop.code().program());
        return new Suggestion(
                Annotation.Kind.SCRATCH,
                name,
                "ADVISE_SCRATCH(" + name + ");",
                loop.locate(workspace.spot().place()),
                "Any instance from the constructor of " + name + " would serve " + point(workspace.spot()) + ".",
                "Its arrays were dead between iterations, and it kept only what it set up or grew itself. No run can show that this does not matter.",
                Optional.of(gain));
    }
}
