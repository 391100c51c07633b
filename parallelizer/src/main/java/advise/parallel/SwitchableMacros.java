package advise.parallel;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import advise.source.Project;
import advise.source.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the macros, such as a debugging print, that do nothing in one build and something in another. */
final class SwitchableMacros {
    private static final Pattern DEFINITION = Pattern.compile("(?s)#\\s*define\\s+(\\w+)\\(([^)]*)\\)(.*)");
    /** A body that does nothing, once blanks are gone. */
    private static final String NO_CODE = "[(){};]*(void\\)\\(?0)?[();]*|do\\{;?}while\\((0|false)\\);?";

    private static final Pattern TEST = Pattern.compile("\\bif\\s*\\(((?:[^()]|\\([^()]*+\\))*+)\\)|^([^?;]*)\\?");
    private static final Pattern WORD = Pattern.compile("\\w+");

    private record Macro(String name, Set<String> parameters, String body) {
        boolean isEmpty() {
            return body.replaceAll("\\s", "").matches(NO_CODE);
        }

        /** Whether it prints under a test of constants, as in {@code if (DEBUG)} or {@code if (level <= LOG_LEVEL)}. */
        boolean printsOnSwitch() {
            return words(body).anyMatch(word -> word.matches("v?[fd]?printf|f?puts|f?putc(har)?|perror"))
                    && TEST.matcher(body)
                            .results()
                            .map(test -> words(test.group())
                                    .filter(word -> !word.matches("if|void") && !parameters.contains(word))
                                    .toList())
                            .anyMatch(rest -> rest.stream().allMatch(word -> word.matches("[A-Z\\d_]+"))
                                    && rest.stream().anyMatch(word -> word.matches("(?!NULL$|EOF$)\\D.*")));
        }
    }

    private SwitchableMacros() {}

    static Set<String> in(Project project) {
        List<Macro> macros = project.files().stream()
                .flatMap(file -> file.words().all().stream())
                .filter(Words.Word::isDirective)
                .map(word -> DEFINITION.matcher(word.text()))
                .filter(found -> found.matches() && !found.group(1).startsWith("ADVISE_"))
                .map(found -> new Macro(
                        found.group(1),
                        words(found.group(2)).collect(toSet()),
                        found.group(3).replaceAll("(?s)/\\*.*?\\*/|//.*|\\\\", " ")))
                .toList();
        Set<String> empty =
                macros.stream().filter(Macro::isEmpty).map(Macro::name).collect(toSet());
        Set<String> names = macros.stream()
                .filter(macro -> !macro.isEmpty() && (empty.contains(macro.name()) || macro.printsOnSwitch()))
                .map(Macro::name)
                .collect(toCollection(HashSet::new));
        List<String> users;
        do {
            users = macros.stream()
                    .filter(macro -> words(macro.body()).anyMatch(names::contains))
                    .map(Macro::name)
                    .toList();
        } while (names.addAll(users));
        return names;
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }
}
