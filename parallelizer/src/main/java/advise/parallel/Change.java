package advise.parallel;

import advise.findings.Gain;
import advise.source.Patch;
import advise.source.Project;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The edits that make one region parallel.
 *
 * @param gain the candidate's, unless the way it is written costs more
 * @param notes sentences for the user, such as on a guard or on rounding
 * @param perThread the variables with static storage of which it gives each thread its own, in the whole program
 */
public record Change(Candidate candidate, List<TextEdit> edits, Gain gain, List<String> notes, Set<Global> perThread) {
    public Change(Candidate candidate, List<TextEdit> edits, List<String> notes) {
        this(candidate, edits, candidate.planned().gain(), notes, Set.of());
    }

    /** The same, with lines that keep gcc from warning of the directives in a build without OpenMP. */
    Change withoutWarnings() {
        String lines = "#ifndef _OPENMP\n#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"\n#endif\n";
        Stream<TextEdit> silencers = edits.stream()
                .filter(edit -> edit.text().contains("#pragma omp")
                        && !edit.file().text().isEmpty())
                .map(TextEdit::file)
                .distinct()
                .filter(file -> !file.text().contains("ignored \"-Wunknown-pragmas\""))
                .map(file -> SupportHeader.atTop(file, lines));
        return new Change(candidate, Stream.concat(silencers, edits.stream()).toList(), gain, notes, perThread);
    }

    /** Any subset of one selection's changes, as a patch. */
    public static Patch patch(Project project, List<Change> changes) {
        return new Patch(
                project,
                changes.stream().flatMap(change -> change.edits().stream()).toList());
    }
}
