package advise.reports.text;

import advise.findings.Definition;
import advise.findings.Diagnosis;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.SourceText;
import advise.findings.Survey;
import advise.findings.UntracedFunction;
import advise.model.Refusal;
import advise.model.SourceLine;
import advise.reports.wording.RunWords;
import advise.reports.wording.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** {@code advise explain}: finds what a line or a name means, and explains that. */
public final class Explanation {
    private static final int MOST_NEAREST = 5;

    private final Survey survey;
    private final Page page;

    public Explanation(Survey survey, boolean colour) {
        this.survey = survey;
        page = new Page(colour);
        RunWords.warnings(survey.findings()).forEach(warning -> page.wrap("", "  ", Style.WARNING.on(warning)));
    }

    /** Refuses a name that no function of the profile has. */
    public void addFunction(String name) {
        if (!addFunctions((function, location) -> function.equals(name))) {
            throw new Refusal("the profile has no function '" + name + "'; name one, or a place as FILE:LINE");
        }
    }

    /** Refuses a file that the profile does not hold. */
    public void addLine(SourceLine line) {
        String file = line.fileAmong(Stream.concat(
                        survey.sources().stream().map(SourceText::file),
                        survey.findings().untraced().stream()
                                .map(function -> function.location().file()))
                .toList());
        var place = new Location(file, line.line(), 1);
        List<Diagnosis> inFile = survey.diagnoses().stream()
                .filter(diagnosis -> diagnosis.loop().location().file().equals(file))
                .sorted(Comparator.comparing(diagnosis -> diagnosis.loop().location()))
                .toList();
        List<Diagnosis> here = inFile.stream()
                .filter(diagnosis -> diagnosis.loop().location().line() == place.line())
                .toList();
        boolean function =
                addFunctions((name, location) -> location.file().equals(file) && location.line() == place.line());
        here.forEach(this::addLoop);
        if (!function && here.isEmpty()) {
            addNearest(place, inFile);
        }
    }

    private boolean addFunctions(BiPredicate<String, Location> wanted) {
        List<Definition> traced = survey.definitions().stream()
                .filter(function -> wanted.test(function.name(), function.location()))
                .toList();
        List<UntracedFunction> untraced = survey.findings().untraced().stream()
                .filter(function -> wanted.test(function.name(), function.location()))
                .toList();
        traced.forEach(function -> new FunctionExplanation(survey, function, page).write());
        untraced.forEach(function -> page.finding(
                function.location(), Style.UNSURE, "untraced function " + function.name() + ": " + function.reason()));
        return !traced.isEmpty() || !untraced.isEmpty();
    }

    private void addLoop(Diagnosis diagnosis) {
        new LoopExplanation(survey, diagnosis, page).write();
    }

    /** The loops around the line come first, from the inside out; the innermost is then explained. */
    private void addNearest(Location place, List<Diagnosis> inFile) {
        List<Diagnosis> nearest = inFile.stream()
                .sorted(Comparator.comparingInt((Diagnosis diagnosis) -> distance(diagnosis.loop(), place))
                        .thenComparing(diagnosis -> diagnosis.loop().location(), Comparator.reverseOrder()))
                .limit(MOST_NEAREST)
                .toList();
        Optional<Definition> function = survey.definitions().stream()
                .filter(definition -> definition.holds(place))
                .findFirst();
        page.heading("No loop starts at " + Words.place(place)
                + function.map(found -> ", in " + found.name()).orElse("")
                + (nearest.isEmpty() ? ", and the file has none." : ". The nearest:"));
        nearest.forEach(diagnosis -> LoopText.row(diagnosis.loop(), page));
        if (!nearest.isEmpty() && distance(nearest.get(0).loop(), place) == 0) {
            addLoop(nearest.get(0));
        } else {
            function.ifPresent(found -> new FunctionExplanation(survey, found, page).write());
        }
    }

    private static int distance(LoopFinding loop, Location place) {
        return Math.max(0, Math.max(loop.location().line() - place.line(), place.line() - loop.endLine()));
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
