package advise.profile;

import advise.model.SourceFile;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The version of the program that a report is about. Runs are offered newest first, and the first to hold a file fixes
 * its text and, for a compiled file, what it compiled to: other macros can make other code of the same text.
 */
final class CurrentCode {
    private final Set<Unit> accepted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, List<Unit>> compiled = new HashMap<>();
    private final Map<String, List<SourceFile>> texts = new HashMap<>();

    /** Takes in the units of a run, or names a file in which they differ from those taken in before. */
    Optional<String> offer(List<Unit> units) {
        List<Unit> unseen =
                units.stream().filter(unit -> !accepted.contains(unit)).toList();
        Optional<String> changed =
                unseen.stream().flatMap(unit -> changedFile(unit).stream()).findFirst();
        if (changed.isEmpty()) {
            unseen.forEach(this::accept);
        }
        return changed;
    }

    private Optional<String> changedFile(Unit unit) {
        for (SourceFile file : unit.files()) {
            List<SourceFile> known = texts.get(file.path());
            if (file.text() != null && known != null && !known.contains(file)) {
                return Optional.of(file.path());
            }
        }
        List<Unit> builds = compiled.get(pathOf(unit));
        return builds == null || builds.stream().anyMatch(build -> sameCode(build, unit))
                ? Optional.empty()
                : Optional.of(pathOf(unit));
    }

    private void accept(Unit unit) {
        accepted.add(unit);
        compiled.computeIfAbsent(pathOf(unit), path -> new ArrayList<>()).add(unit);
        for (SourceFile file : unit.files()) {
            if (file.text() != null) {
                List<SourceFile> known = texts.computeIfAbsent(file.path(), path -> new ArrayList<>());
                if (!known.contains(file)) {
                    known.add(file);
                }
            }
        }
    }

    static String pathOf(Unit unit) {
        return unit.files().get(0).path();
    }

    private static boolean sameCode(Unit a, Unit b) {
        return a.regions().equals(b.regions())
                && a.variables().equals(b.variables())
                && a.sites().equals(b.sites())
                && a.calls().equals(b.calls());
    }
}
