package advise.parallel.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import advise.c.syntax.Statement;
import advise.findings.Gain;
import advise.findings.VariableRole;
import advise.parallel.Candidate;
import advise.parallel.Change;
import advise.parallel.Declined;
import advise.parallel.Global;
import advise.parallel.Stacks;
import advise.source.Excerpt;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that the rules want done to one loop, as a list that can be cut back when a rule gives up halfway. */
public final class Draft {
    /** The support headers, each with the calls that need it. */
    private static final Map<String, Pattern> SUPPORT = new TreeMap<>(Map.of(
            "advise_omp.h",
            Pattern.compile("\\b(advise_(thread|block_size|alloc|zeros|copy|assign|free|moved)|ADVISE_IN_TURN)\\("),
            "advise_pipeline.h",
            Pattern.compile("\\badvise_(open|ordered|in_order|settled)\\("),
            "advise_guards.h",
            Pattern.compile("\\bADVISE_(APART|DISTINCT|SEPARATE|EXCLUSIVE)\\(")));

    private record Line(Slot slot, String text) {}

    /** Lines to put before or after a statement of the body. */
    record Beside(Statement statement, List<String> before, List<String> after) {}

    private record Alias(String outside, String inside) {}

    private record Cost(double cycles) {}

    private record Name(String text) {}

    private final LoopCode loop;
    private final List<Object> items = new ArrayList<>();

    public Draft(LoopCode loop) {
        this.loop = loop;
    }

    public LoopCode loop() {
        return loop;
    }

    /** Runs a rule. If it declines, what it has added goes, and its reason is returned. */
    public Optional<Declined> attempt(Runnable rule) {
        int size = items.size();
        try {
            rule.run();
            return Optional.empty();
        } catch (Declined reason) {
            items.subList(size, items.size()).clear();
            return Optional.of(reason);
        }
    }

    public void add(Slot slot, String... lines) {
        add(slot, List.of(lines));
    }

    public void add(Slot slot, List<String> lines) {
        lines.forEach(line -> items.add(new Line(slot, line)));
    }

    public List<String> get(Slot slot) {
        return all(Line.class)
                .filter(line -> line.slot() == slot)
                .map(Line::text)
                .toList();
    }

    /** Gives a variable a role by a clause of the loop's directive. */
    public void clause(VariableRole role) {
        String name = new String(role.name().getBytes(UTF_8), ISO_8859_1);
        add(
                Slot.LOOP_CLAUSE,
                role.role().name().toLowerCase(Locale.ROOT) + "("
                        + role.operator()
                                .map(operator -> operator.symbol() + ":")
                                .orElse("") + name
                        + role.step()
                                .filter(step -> !step.equals("1"))
                                .map(step -> ":" + step)
                                .orElse("") + ")");
    }

    /** An edit in the loop's text, or anywhere else. */
    public void edit(TextEdit edit) {
        items.add(edit);
    }

    /** Returns a text with the edits within it, which are then withdrawn: it is to stand elsewhere. */
    public String take(Excerpt text) {
        List<TextEdit> within = all(TextEdit.class)
                .filter(edit -> text.contains(new Excerpt(edit.file(), edit.start(), edit.end())))
                .distinct()
                .toList();
        items.removeAll(within);
        return text.text(within);
    }

    /** Puts lines around a statement of the body. */
    public void beside(Statement statement, List<String> before, List<String> after) {
        items.add(new Beside(statement, before, after));
    }

    /** Records that the body now says {@code inside} for {@code outside}. */
    public void alias(String outside, String inside) {
        items.add(new Alias(outside, inside));
    }

    /** How the body spells an expression. */
    public String inside(String outside) {
        return all(Alias.class)
                .filter(alias -> outside.matches(Pattern.quote(alias.outside()) + "(\\W.*)?"))
                .map(alias -> alias.inside() + outside.substring(alias.outside().length()))
                .findFirst()
                .orElse(outside);
    }

    public void perThread(Global variable) {
        items.add(variable);
    }

    /** Adds to the time of all instances together, beyond what the advisor predicted. */
    public void costs(double cycles) {
        items.add(new Cost(cycles));
    }

    /** A name for a new variable. */
    public String fresh(String wanted) {
        String name = loop.context().project().freshName(wanted);
        for (int number = 2; items.contains(new Name(name)); number++) {
            name = loop.context().project().freshName(wanted + number);
        }
        items.add(new Name(name));
        return name;
    }

    /** One level of indentation. */
    public String step() {
        return loop.text().file().indentStep();
    }

    /** Lines under a head such as {@code if (x)}, in braces if there are several. */
    public List<String> under(String head, List<String> lines) {
        Stream<String> inner = lines.stream().map(line -> step() + line);
        if (lines.size() <= 1) {
            return lines.isEmpty()
                    ? lines
                    : Stream.concat(Stream.of(head), head.startsWith("#") ? lines.stream() : inner)
                            .toList();
        }
        Stream<String> open = head.startsWith("#") ? Stream.of(head, "{") : Stream.of(head + " {");
        return Stream.of(open, inner, Stream.of("}")).flatMap(part -> part).toList();
    }

    public Change finish(Candidate candidate, Team team) {
        Predicate<TextEdit> own = edit -> loop.text().contains(new Excerpt(edit.file(), edit.start(), edit.end()));
        List<TextEdit> edits =
                new ArrayList<>(all(TextEdit.class).filter(own.negate()).toList());
        edits.add(new Layout(
                        this,
                        all(TextEdit.class).filter(own).distinct().toList(),
                        all(Beside.class).distinct().toList())
                .edit(team));
        List<TextEdit> includes = new ArrayList<>();
        SUPPORT.forEach((header, calls) -> edits.stream()
                .filter(edit -> calls.matcher(edit.text()).find())
                .forEach(edit -> includes.addAll(SupportHeader.of(Draft.class, header)
                        .includeIn(edit.file(), loop.context().project()))));
        if (team != Team.NONE && Stacks.mayGrow(loop.reach(), loop.context().project())) {
            includes.addAll(Stacks.widen(loop.text().file(), loop.context().project()));
        }
        Gain planned = candidate.planned().gain();
        double extra = all(Cost.class).mapToDouble(Cost::cycles).sum()
                / Math.max(1, loop.observed().tally().work());
        return new Change(
                candidate,
                Stream.concat(includes.stream(), edits.stream()).toList(),
                extra == 0 ? planned : new Gain(planned.share(), 1 / (1 / planned.speedup() + extra)),
                get(Slot.NOTE).stream().distinct().toList(),
                all(Global.class).collect(toSet()));
    }

    private <T> Stream<T> all(Class<T> kind) {
        return items.stream().filter(kind::isInstance).map(kind::cast);
    }
}
