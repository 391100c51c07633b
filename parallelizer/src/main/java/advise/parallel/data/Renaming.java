package advise.parallel.data;

import advise.c.syntax.Expression;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.source.Excerpt;
import advise.source.SourceText;
import advise.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has a loop's body say something else for a holder. In a macro's arguments, its words are replaced as they stand. */
record Renaming(Holder holder) {
    private static final Pattern DEFINITION = Pattern.compile("(?s)#\\s*define\\s+(\\w+)(\\([^)]*\\))?(.*)");

    void to(String replacement, Draft draft) {
        LoopCode loop = draft.loop();
        String text = holder.text(loop);
        List<String> words = new SourceText(loop.text().file().path(), text)
                .words().all().stream().map(Words.Word::text).toList();
        for (Expression use : holder.uses()) {
            Optional<Excerpt> written =
                    loop.code().excerpt(use).filter(found -> loop.code().isWritten(use.first()));
            List<Excerpt> places = written.map(List::of)
                    .orElseGet(() -> loop.code()
                            .origin(use.first())
                            .map(macro -> find(words, macro))
                            .orElse(List.of()));
            if (places.isEmpty()
                    || (written.isEmpty()
                            && isNamedByMacro(loop.code().origin(use.first()).orElseThrow(), loop))) {
                throw loop.inMacro(use.first());
            }
            places.forEach(place -> draft.edit(place.replace(replacement)));
        }
        draft.alias(text, replacement);
    }

    private static List<Excerpt> find(List<String> wanted, Excerpt macro) {
        List<Words.Word> words = macro.words();
        return IntStream.rangeClosed(1, words.size() - wanted.size())
                .filter(at -> !words.get(at - 1).text().matches("\\.|->")
                        && words.subList(at, at + wanted.size()).stream()
                                .map(Words.Word::text)
                                .toList()
                                .equals(wanted))
                .mapToObj(at -> new Excerpt(
                        macro.file(),
                        words.get(at).start(),
                        words.get(at + wanted.size() - 1).end()))
                .toList();
    }

    /** Whether the body of a macro that this text uses, or of one that that uses, names the variable. */
    private boolean isNamedByMacro(Excerpt use, LoopCode loop) {
        String name = "(?<![\\w.>])" + Pattern.quote(holder.variable().name()) + "\\b";
        List<Matcher> definitions = loop.context().project().files().stream()
                .flatMap(file -> file.words().all().stream())
                .filter(Words.Word::isDirective)
                .map(word -> DEFINITION.matcher(word.text()))
                .filter(Matcher::matches)
                .collect(Collectors.toCollection(ArrayList::new));
        List<String> texts = new ArrayList<>(List.of(use.text()));
        for (int next = 0; next < texts.size(); next++) {
            Set<String> words = Set.copyOf(List.of(texts.get(next).split("\\W+")));
            for (Matcher used : definitions.stream()
                    .filter(definition -> words.contains(definition.group(1)))
                    .toList()) {
                if (Pattern.compile(name).matcher(used.group(3)).find()
                        && !Pattern.compile(name)
                                .matcher(Objects.toString(used.group(2), ""))
                                .find()) {
                    return true;
                }
                definitions.remove(used);
                texts.add(used.group(3));
            }
        }
        return false;
    }
}
