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
 * its text. Other macros can make other code of the same text: that is another version if the program has the same name,
 * and else a sibling, such as a test that is built twice.
 */
final class CurrentCode {
    private record Compiled(String program, String source) {}

    private final Set<Unit> accepted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Compiled, List<Unit>> builds = new HashMap<>();
    private final Map<String, List<SourceFile>> texts = new HashMap<>();

    /** Takes in the units of a run, or tells how they differ from those taken in before. */
    Optional<LeftOut> offer(Run run, List<Unit> units) {
        String command = run.command().get(0);
        String program = command.substring(command.lastIndexOf('/') + 1);
        Optional<LeftOut> difference = units.stream()
                .filter(unit -> !accepted.contains(unit))
                .flatMap(unit -> unit.files().stream())
                .filter(this::isEdited)
                .map(file -> new LeftOut(run, file.path(), true))
                .findFirst()
                .or(() -> units.stream()
                        .filter(unit -> isRebuilt(program, unit))
                        .map(unit -> new LeftOut(run, pathOf(unit), false))
                        .findFirst());
        if (difference.isEmpty()) {
            units.forEach(unit -> accept(program, unit));
        }
        return difference;
    }

    private boolean isEdited(SourceFile file) {
        List<SourceFile> known = texts.get(file.path());
        return file.text() != null && known != null && !known.contains(file);
    }

    private boolean isRebuilt(String program, Unit unit) {
        List<Unit> known = builds.get(new Compiled(program, nameOf(unit)));
        return known != null && known.stream().noneMatch(build -> sameCode(build, unit));
    }

    private void accept(String program, Unit unit) {
        List<Unit> known = builds.computeIfAbsent(new Compiled(program, nameOf(unit)), key -> new ArrayList<>());
        if (known.stream().noneMatch(build -> sameCode(build, unit))) {
            known.add(unit);
        }
        if (accepted.add(unit)) {
            unit.files().stream().filter(file -> file.text() != null).forEach(this::accept);
        }
    }

    private void accept(SourceFile file) {
        List<SourceFile> known = texts.computeIfAbsent(file.path(), path -> new ArrayList<>());
        if (!known.contains(file)) {
            known.add(file);
        }
    }

    /** The classes of one Java file are units of their own, and a run loads only those that it needs. */
    private static String nameOf(Unit unit) {
        return unit.compilation().isJava() ? unit.compilation().source() : pathOf(unit);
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
