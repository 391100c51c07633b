package advise.parallel;

import advise.findings.Location;
import advise.model.Variable;
import advise.profile.Ref;
import advise.source.Project;
import java.util.Optional;

/**
 * A variable with static storage, the same from whichever unit it is seen.
 *
 * @param declared the place of a {@code static} one; an external one goes by its name alone
 */
public record Global(String name, Optional<Location> declared) {
    public static Optional<Global> of(Ref variable, Project project) {
        Variable found = project.program().variable(variable);
        return switch (found.storage()) {
            case STATIC ->
                Optional.of(new Global(found.name(), Optional.of(project.locate(variable.unit(), found.place()))));
            case EXTERNAL -> Optional.of(new Global(found.name(), Optional.empty()));
            default -> Optional.empty();
        };
    }
}
