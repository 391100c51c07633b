package advise.parallel.tasks;

import advise.source.Excerpt;
import advise.source.TextEdit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The edits of one function. Lines are put around statements from the outside in, and come out nested and indented.
 * Text that is moved takes the earlier edits within it along, such as the new name of a call.
 */
final class Draft {
    private record Lines(Excerpt text, List<String> lines) {}

    private final String step;
    private final List<TextEdit> replacements;
    private final Map<Integer, Lines> before = new LinkedHashMap<>();
    private final Deque<Lines> after = new ArrayDeque<>();
    private final List<Excerpt> indented = new ArrayList<>();

    Draft(Host host, List<TextEdit> earlier) {
        step = host.indentStep();
        replacements = new ArrayList<>(earlier);
    }

    List<String> indent(List<String> lines) {
        return lines.stream().map(step::concat).toList();
    }

    /** The text as edited so far. */
    String text(Excerpt excerpt) {
        return excerpt.text(replacements);
    }

    void replace(Excerpt excerpt, String text) {
        replacements.removeIf(edit -> excerpt.start() <= edit.start() && edit.end() <= excerpt.end());
        replacements.add(excerpt.replace(text));
    }

    /** Puts lines before and after the text, which stays where it is. */
    void around(Excerpt text, List<String> opening, List<String> closing) {
        String margin = margin(text);
        if (!opening.isEmpty()) {
            before.computeIfAbsent(text.start(), start -> new Lines(text, new ArrayList<>()))
                    .lines()
                    .addAll(opening.stream().map(margin::concat).toList());
        }
        if (!closing.isEmpty()) {
            after.addFirst(new Lines(text, closing.stream().map(margin::concat).toList()));
        }
    }

    /** The same, and moves the text one step to the right. */
    void nest(Excerpt text, List<String> opening, List<String> closing) {
        around(text, opening, closing);
        indented.add(text);
    }

    void block(Excerpt text) {
        nest(text, List.of("{"), List.of("}"));
    }

    private String margin(Excerpt text) {
        return step.repeat(
                (int) indented.stream().filter(outer -> outer.contains(text)).count());
    }

    List<TextEdit> edits() {
        List<TextEdit> edits = new ArrayList<>();
        after.forEach(lines -> edits.add(lines.text().linesAfter(lines.lines())));
        for (Lines lines : before.values()) {
            Excerpt text = lines.text();
            edits.add(text.linesBefore(lines.lines()));
            indented.stream()
                    .filter(outer -> !text.startsLine() && outer.contains(text) && outer.start() < text.start())
                    .forEach(outer -> edits.add(text.before(step)));
        }
        indented.stream()
                .flatMap(text -> text.indentBy(step).stream())
                .filter(blanks -> replacements.stream().noneMatch(blanks::collides))
                .forEach(edits::add);
        edits.addAll(replacements);
        return edits;
    }
}
