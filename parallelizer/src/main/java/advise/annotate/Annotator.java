package advise.annotate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.findings.Findings;
import advise.findings.Suggestion;
import advise.source.Code;
import advise.source.Patch;
import advise.source.Project;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import advise.toolchain.AnnotationHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the chosen suggestions into edits. */
public final class Annotator {
    private static final SupportHeader HEADER = new SupportHeader(AnnotationHeader.NAME, AnnotationHeader.text());

    private final Project project;
    private final Proposals proposals;
    private final List<TextEdit> edits = new ArrayList<>();
    private final List<Proposal> written = new ArrayList<>();
    private final Map<Proposal, String> skipped = new LinkedHashMap<>();

    public Annotator(Project project, Findings findings, Wanted wanted) {
        this.project = project;
        proposals = new Proposals(findings, wanted);
        Map<List<Integer>, Map.Entry<Slot, List<Proposal>>> slots = new HashMap<>();
        for (Proposal proposal : proposals.chosen()) {
            try {
                place(proposal, slots);
            } catch (Unwritable e) {
                skipped.put(proposal, String.valueOf(e.getMessage()));
            }
        }
        // Of two closing braces at one offset, that of the inner statement comes first.
        slots.values().stream()
                .sorted(Comparator.comparing((Map.Entry<Slot, List<Proposal>> entry) ->
                                -entry.getKey().statement().first())
                        .thenComparing(entry -> entry.getKey().atEnd()))
                .forEach(entry -> fill(entry.getKey(), entry.getValue()));
    }

    private void place(Proposal proposal, Map<List<Integer>, Map.Entry<Slot, List<Proposal>>> slots) throws Unwritable {
        Suggestion suggestion = proposal.suggestion();
        Code code = project.code(project.unitsWith(suggestion.place().file()).get(0));
        if (proposal.isStatement()) {
            Slot slot = Slot.of(code, proposal);
            Operands.require(suggestion.subject(), slot);
            slots.computeIfAbsent(
                            List.of(
                                    code.number(),
                                    slot.statement().first(),
                                    slot.statement().last(),
                                    slot.atEnd() ? 1 : 0),
                            key -> Map.entry(slot, new ArrayList<>()))
                    .getValue()
                    .add(proposal);
        } else {
            edits.add(Declarators.annotate(code, suggestion, bytes(suggestion)));
            written.add(proposal);
        }
    }

    private void fill(Slot slot, List<Proposal> statements) {
        try {
            edits.addAll(slot.insert(statements.stream()
                    .map(proposal -> bytes(proposal.suggestion()))
                    .distinct()
                    .toList()));
            written.addAll(statements);
        } catch (Unwritable e) {
            statements.forEach(proposal -> skipped.put(proposal, String.valueOf(e.getMessage())));
        }
    }

    private static String bytes(Suggestion suggestion) {
        return new String(suggestion.text().getBytes(UTF_8), ISO_8859_1);
    }

    public Patch patch() {
        Stream<TextEdit> includes =
                edits.stream().map(TextEdit::file).distinct().flatMap(file -> HEADER.includeIn(file, project).stream());
        return new Patch(project, Stream.concat(includes, edits.stream()).toList());
    }

    /** What the user vouches for, and what was left out. */
    public String summary() {
        return new Vouching(written, skipped, proposals.open()).text();
    }
}
