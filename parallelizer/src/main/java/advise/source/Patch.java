package advise.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.model.Refusal;
import advise.toolchain.AnnotationHeader;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits of a project's files, as a diff or as new files. */
public final class Patch {
    private static final int CONTEXT_LINES = 3;

    private final Project project;
    private final Map<SourceText, List<TextEdit>> edits = new TreeMap<>(Comparator.comparing(SourceText::path));

    /** The edits must not collide. */
    public Patch(Project project, List<TextEdit> all) {
        this.project = project;
        Set<TextEdit> made = new HashSet<>();
        all.stream()
                .filter(edit -> !edit.once() || made.add(edit))
                .forEach(edit -> edits.computeIfAbsent(edit.file(), file -> new ArrayList<>())
                        .add(edit));
    }

    /** The bytes of each changed or new file, by its absolute path. */
    public Map<Path, byte[]> changedFiles() {
        Map<Path, byte[]> files = new TreeMap<>();
        edits.keySet().forEach(file -> files.put(file.path(), edited(file).getBytes(ISO_8859_1)));
        return files;
    }

    /** The same, with all other sources and headers under {@link #base()}, which a build of the changed ones needs. */
    public Map<Path, byte[]> allFiles() {
        Map<Path, byte[]> files = changedFiles();
        Path base = base();
        project.files().stream()
                .filter(file -> file.path().startsWith(base))
                .forEach(file -> files.putIfAbsent(file.path(), file.text().getBytes(ISO_8859_1)));
        Pattern include = Pattern.compile("#\\s*include\\s*[\"<]" + Pattern.quote(AnnotationHeader.NAME));
        if (project.files().stream()
                .anyMatch(file -> include.matcher(file.text()).find())) {
            files.putIfAbsent(
                    base.resolve(AnnotationHeader.NAME), AnnotationHeader.text().getBytes(UTF_8));
        }
        return files;
    }

    /** The directory to which the paths in the diff and under an output directory are relative. */
    public Path base() {
        return project.base(edits.keySet());
    }

    /**
     * A unified diff. It has no {@code diff --git} lines, with which git would look for the files at the top of the
     * repository, and not in the current directory.
     */
    public byte[] diff() {
        StringBuilder diff = new StringBuilder();
        Path base = base();
        for (SourceText file : edits.keySet()) {
            List<String> old = lines(file.text());
            List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                    "", "", old, DiffUtils.diff(old, lines(edited(file))), CONTEXT_LINES);
            if (unified.size() > 2 && !edited(file).equals(file.text())) {
                String name = new String(base.relativize(file.path()).toString().getBytes(UTF_8), ISO_8859_1);
                diff.append("--- " + (old.isEmpty() ? "/dev/null" : quoted("a/" + name)) + "\n+++ "
                        + quoted("b/" + name) + "\n");
                unified.stream()
                        .skip(2)
                        .forEach(line ->
                                diff.append(ended(old.isEmpty() ? line.replaceFirst("^@@ -1,0", "@@ -0,0") : line)));
            }
        }
        return diff.toString().getBytes(ISO_8859_1);
    }

    /** Writes files of this patch under a directory, unless one of them would replace a source. */
    public void write(Map<Path, byte[]> files, Path directory) throws IOException {
        Path base = base();
        Map<Path, byte[]> targets = new TreeMap<>();
        files.forEach((path, bytes) -> targets.put(directory.resolve(base.relativize(path)), bytes));
        for (Path target : targets.keySet()) {
            if (project.isSource(target)) {
                throw new Refusal("that would overwrite the source " + target.normalize()
                        + "; name another directory, or apply the diff");
            }
        }
        Files.createDirectories(directory);
        for (Map.Entry<Path, byte[]> target : targets.entrySet()) {
            Files.createDirectories(Objects.requireNonNull(target.getKey().getParent()));
            Files.write(target.getKey(), target.getValue());
        }
    }

    private String edited(SourceText file) {
        return apply(new Excerpt(file, 0, file.text().length()), edits.getOrDefault(file, List.of()));
    }

    static String apply(Excerpt excerpt, List<TextEdit> edits) {
        SourceText file = excerpt.file();
        StringBuilder text = new StringBuilder();
        int done = excerpt.start();
        for (TextEdit edit : edits.stream()
                .sorted(Comparator.comparingInt(TextEdit::start).thenComparingInt(TextEdit::end))
                .toList()) {
            if (edit.start() < done) {
                throw new IllegalStateException("edits collide at " + file + ":" + file.line(edit.start()));
            }
            text.append(file.text(), done, edit.start()).append(file.withLineEnds(edit.text(), edit.start()));
            done = edit.end();
        }
        return text.append(file.text(), done, excerpt.end()).toString();
    }

    /** Each with its end, so that a missing last one is a difference. */
    private static List<String> lines(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
    }

    private static String ended(String line) {
        return line.endsWith("\n") ? line : line + (line.startsWith("@@") ? "\n" : "\n\\ No newline at end of file\n");
    }

    /** A tab ends a name with spaces; other odd characters need C's quotes. */
    private static String quoted(String name) {
        Matcher odd = Pattern.compile("[\\x00-\\x1f\"\\\\]").matcher(name);
        return odd.find()
                ? '"'
                        + odd.replaceAll(match ->
                                String.format("\\\\%03o", (int) match.group().charAt(0)))
                        + '"'
                : name + (name.contains(" ") ? "\t" : "");
    }
}
