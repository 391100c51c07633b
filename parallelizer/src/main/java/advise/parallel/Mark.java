package advise.parallel;

import advise.model.SourceLine;
import advise.source.Excerpt;
import advise.source.Project;
import advise.source.SourceText;
import advise.source.TextEdit;
import advise.source.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A directive with BFCA+'s clause, {@code #pragma omp parallel for speculative(a)}. Its lists are not needed, since
 * whatever may be shared goes through the runtime.
 *
 * @param line that of the loop after it
 */
public record Mark(Excerpt directive, int line) {
    private static final Pattern FORM = Pattern.compile("(?s)#\\s*pragma\\s+omp\\b.*\\bspeculative[\\s\\\\]*\\(.*");

    public static List<Mark> in(Project project) {
        return project.files().stream().flatMap(Mark::in).toList();
    }

    private static Stream<Mark> in(SourceText file) {
        List<Words.Word> words = file.words().all();
        return IntStream.range(1, words.size())
                .filter(at -> words.get(at - 1).isDirective()
                        && FORM.matcher(words.get(at - 1).text()).matches())
                .mapToObj(at -> new Mark(
                        new Excerpt(
                                file,
                                words.get(at - 1).start(),
                                words.get(at - 1).end()),
                        file.line(words.get(at).start())));
    }

    /** No compiler takes the clause. */
    public TextEdit removal() {
        return directive.replace("/* Speculative. */");
    }

    public boolean isBefore(Excerpt loop) {
        return loop.file().equals(directive.file()) && loop.file().line(loop.start()) == line;
    }

    SourceLine place(Project project) {
        return new SourceLine(project.shown(directive.file().path()), line);
    }
}
