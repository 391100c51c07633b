package advise.c.trace;

import advise.model.Region;
import advise.model.SourceLine;
import advise.model.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The loops that {@code --focus} names. Without any, the whole program is traced. */
public record Focus(List<SourceLine> lines) {
    public static final Focus NONE = new Focus(List.of());

    public boolean isNone() {
        return lines.isEmpty();
    }

    /** The lines at which the unit has a loop. */
    public List<SourceLine> foundIn(Unit unit) {
        return lines.stream().filter(line -> !loopsAt(line, unit).isEmpty()).toList();
    }

    /** The regions of the named loops, but for those within another of them. */
    List<Integer> loopsIn(Unit unit) {
        List<Integer> named = lines.stream()
                .flatMap(line -> loopsAt(line, unit).stream())
                .distinct()
                .toList();
        return named.stream()
                .filter(loop -> fits(loop(loop, unit)))
                .filter(loop -> named.stream().noneMatch(outer -> outer != (int) loop && unit.encloses(outer, loop)))
                .toList();
    }

    /** Why a line cannot be focused on. A header may have its loop under an {@code #if}, in other units. */
    public Optional<String> faultIn(Unit unit) {
        for (SourceLine line : lines) {
            List<Integer> loops = loopsAt(line, unit);
            if (loops.isEmpty() && line.isIn(unit.files().get(0).path())) {
                return Optional.of("cannot focus on " + line + ": no traced loop starts there" + nearest(line, unit));
            } else if (!loops.stream().allMatch(loop -> fits(loop(loop, unit)))) {
                return Optional.of("cannot focus on " + line + ": it takes a for, while or do that is entered only "
                        + "at its top and has no OpenMP directive; name a loop around it");
            }
        }
        return Optional.empty();
    }

    private static boolean fits(Region.Loop loop) {
        return !loop.hasSideEntry() && loop.form() != Region.Form.GOTO && loop.form() != Region.Form.OPENMP;
    }

    private static String nearest(SourceLine line, Unit unit) {
        return loopsInFile(line, unit)
                .mapToObj(loop -> loop(loop, unit).place().line())
                .min(Comparator.comparingInt(start -> Math.abs(start - line.line())))
                .map(start -> "; the nearest is at line " + start)
                .orElse("");
    }

    private static List<Integer> loopsAt(SourceLine line, Unit unit) {
        return loopsInFile(line, unit)
                .filter(loop -> loop(loop, unit).place().line() == line.line())
                .boxed()
                .toList();
    }

    private static IntStream loopsInFile(SourceLine line, Unit unit) {
        return IntStream.range(0, unit.regions().size())
                .filter(region -> unit.regions().get(region) instanceof Region.Loop loop
                        && line.isIn(unit.files().get(loop.place().file()).path()));
    }

    private static Region.Loop loop(int region, Unit unit) {
        return (Region.Loop) unit.regions().get(region);
    }
}
