package advise.c.trace;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the functions that a compiler's errors point into. */
final class Diagnostics {
    private static final Pattern LINE = Pattern.compile(
            "(.+?):(\\d{1,9}):(?:\\d+:)? (error|note|internal compiler error|sorry, unimplemented): (.*)");

    private Diagnostics() {}

    /** An error within one of the runtime's inline functions is placed by the notes that follow it. */
    static Map<Symbol.Function, String> culprits(
            String diagnostics, List<FunctionDefinition> functions, Tokens tokens) {
        Map<Symbol.Function, String> culprits = new HashMap<>();
        String unplaced = "";
        for (String text : diagnostics.lines().toList()) {
            Matcher line = LINE.matcher(text);
            if (!line.matches()) {
                continue;
            }
            String message = line.group(3).equals("note") ? unplaced : line.group(4);
            List<FunctionDefinition> there = message.isEmpty()
                    ? List.of()
                    : functions.stream()
                            .filter(function ->
                                    covers(function, line.group(1), Integer.parseInt(line.group(2)), tokens))
                            .toList();
            there.forEach(function ->
                    culprits.putIfAbsent(function.symbol(), "it does not compile once traced (" + message + ")"));
            unplaced = there.isEmpty() ? message : "";
        }
        return culprits;
    }

    private static boolean covers(FunctionDefinition function, String file, int line, Tokens tokens) {
        return tokens.all().subList(function.first(), function.last() + 1).stream()
                .anyMatch(token -> token.line() == line && token.file().equals(file));
    }
}
