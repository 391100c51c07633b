package advise.annotate;

import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Suggestion;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The words that go with a patch of annotations. */
record Vouching(List<Proposal> written, Map<Proposal, String> skipped, List<Suggestion> open) {
    String text() {
        var text = new StringBuilder(
                written.isEmpty()
                        ? "There is no annotation to write.\n"
                        : "By applying these annotations you vouch for them on every input; the runs show them for theirs only.\n");
        written.stream()
                .collect(Collectors.groupingBy(
                        proposal -> proposal.loop().location(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(proposals -> text.append(loop(proposals)));
        skipped.forEach((proposal, reason) ->
                text.append("\n" + line(proposal.suggestion()) + "\n    Not written: " + reason + ".\n"));
        open.forEach(suggestion -> text.append("\n" + line(suggestion) + "\n    " + suggestion.promise()
                + "\n    Not written: " + how(suggestion) + ".\n"));
        return written.isEmpty()
                ? text.toString()
                : text + "\nThen instrument and run the program again, and run 'advise check'.\n";
    }

    private static String loop(List<Proposal> proposals) {
        LoopFinding loop = proposals.get(0).loop();
        String promises = proposals.stream()
                .map(Proposal::suggestion)
                .sorted(Comparator.comparing(Suggestion::place))
                .map(suggestion -> "  " + line(suggestion) + "\n    " + suggestion.promise() + "\n")
                .collect(Collectors.joining());
        return "\nFor the loop at %s:%d in %s:\n%s  %s\n"
                .formatted(loop.location().file(), loop.location().line(), loop.function(), promises, coverage(loop));
    }

    private static String coverage(LoopFinding loop) {
        List<Location> uncovered = loop.annotations().uncovered();
        if (uncovered.isEmpty()) {
            return "The runs covered every line of it and of what it called.";
        }
        return uncovered.stream()
                .collect(Collectors.groupingBy(
                        Location::file, TreeMap::new, Collectors.mapping(Location::line, Collectors.toList())))
                .entrySet()
                .stream()
                .map(file -> file.getKey() + ":" + ranges(file.getValue()))
                .collect(Collectors.joining("; ", "No run covered ", "."));
    }

    private static String ranges(List<Integer> lines) {
        Set<Integer> all = Set.copyOf(lines);
        return lines.stream()
                .filter(line -> !all.contains(line - 1))
                .map(first -> {
                    int last = IntStream.iterate(first, line -> line + 1)
                            .filter(line -> !all.contains(line + 1))
                            .findFirst()
                            .orElseThrow();
                    return last == first ? first.toString() : first + "-" + last;
                })
                .collect(Collectors.joining(", "));
    }

    private static String line(Suggestion suggestion) {
        boolean statement = suggestion.text().endsWith(";");
        return "%s:%d: %s%s"
                .formatted(
                        suggestion.place().file(),
                        suggestion.place().line(),
                        suggestion.text(),
                        statement ? "" : " on " + suggestion.subject());
    }

    private static String how(Suggestion suggestion) {
        return switch (suggestion.kind()) {
            case SCRATCH -> "no run can test it; if it holds, add --scratch '" + suggestion.subject() + "'";
            case COMMUTATIVE -> "no run can test it; if it holds, add --commutative " + suggestion.subject();
            default -> "only the function's documentation can tell; if it holds, write it on the prototype by hand";
        };
    }
}
