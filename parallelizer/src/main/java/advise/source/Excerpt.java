package advise.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Some bytes of a file, from {@code start} up to {@code end}, and the ways to edit them. */
public record Excerpt(SourceText file, int start, int end) {
    /** What may follow code on its line and still belongs to it. */
    private static final Pattern TRAILER =
            Pattern.compile("(?:[ \\t]|/\\*(?:(?!\\*/).)*\\*/)*+(?://.*+(?<!\\\\))?", Pattern.DOTALL);

    public String text() {
        return file.text().substring(start, end);
    }

    /** Its text after those of the edits that lie within it. */
    public String text(List<TextEdit> edits) {
        return Patch.apply(
                this,
                edits.stream()
                        .filter(edit -> contains(new Excerpt(edit.file(), edit.start(), edit.end())))
                        .toList());
    }

    /** Its tokens on one line, without comments, fit for a directive. */
    public String oneLine() {
        StringBuilder line = new StringBuilder();
        int previous = start;
        for (Words.Word word : words()) {
            line.append(word.start() > previous ? " " : "").append(word.text());
            previous = word.end();
        }
        return line.toString().strip();
    }

    public List<Words.Word> words() {
        return file.words().between(start, end);
    }

    public boolean contains(Excerpt other) {
        return file.equals(other.file) && start <= other.start && other.end <= end;
    }

    public Excerpt through(Excerpt later) {
        return new Excerpt(file, start, later.end);
    }

    /** With the comments that end its last line, if no code follows. */
    public Excerpt withComment() {
        String rest = file.text().substring(end, file.lineEnd(end));
        return TRAILER.matcher(rest).matches()
                ? new Excerpt(file, start, end + rest.stripTrailing().length())
                : this;
    }

    /** That of its first line. */
    public String indent() {
        return file.indent(start);
    }

    public boolean startsLine() {
        return file.lineStart(start) + indent().length() == start;
    }

    public TextEdit replace(String text) {
        return new TextEdit(file, start, end, text, false);
    }

    public TextEdit before(String text) {
        return TextEdit.insert(file, start, text);
    }

    public TextEdit after(String text) {
        return TextEdit.insert(file, end, text);
    }

    /** Puts whole lines in front of it, indented as it is. If other code precedes it, its line is split. */
    public TextEdit linesBefore(List<String> lines) {
        String block = lines.stream().map(line -> indented(line) + "\n").collect(joining());
        if (lines.isEmpty() || startsLine()) {
            return TextEdit.insert(file, startsLine() ? file.lineStart(start) : start, block);
        }
        int blanks = start;
        while (file.text().charAt(blanks - 1) == ' ') {
            blanks--;
        }
        String deeper = ";}".indexOf(file.text().charAt(blanks - 1)) < 0 ? file.indentStep() : "";
        return new TextEdit(
                file, blanks, start, "\n" + block.replaceAll("(?m)^(?=.)", deeper) + indent() + deeper, false);
    }

    /** Puts whole lines after it and its comment, indented as its first line. If code follows it, its line is split. */
    public TextEdit linesAfter(List<String> lines) {
        String block = lines.stream().map(line -> "\n" + indented(line)).collect(joining());
        int lineEnd = file.lineEnd(end);
        return lines.isEmpty()
                        || TRAILER.matcher(file.text().substring(end, lineEnd)).matches()
                ? TextEdit.insert(file, lineEnd, block)
                : after(block + "\n" + indent());
    }

    /** Moves all its lines to the right, but for blank ones, directives and what a backslash joins to the line before. */
    public List<TextEdit> indentBy(String blanks) {
        String text = file.text();
        IntStream later = file.lineStartsBetween(start, end)
                .filter(line -> !text.substring(file.lineStart(line - 1), line)
                        .stripTrailing()
                        .endsWith("\\"))
                .map(line -> line + file.indent(line).length())
                .filter(first -> first < end && "\r\n#".indexOf(text.charAt(first)) < 0);
        return blanks.isEmpty()
                ? List.of()
                : IntStream.concat(IntStream.of(start), later)
                        .mapToObj(offset -> TextEdit.insert(file, offset, blanks))
                        .toList();
    }

    private String indented(String line) {
        return line.isEmpty() ? line : indent() + line;
    }
}
