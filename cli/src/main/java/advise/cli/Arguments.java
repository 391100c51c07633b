package advise.cli;

import advise.model.SourceLine;
import advise.toolchain.UsageError;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** A command's words, held against the flags of its manual. Whatever does not fit is a {@link UsageError}. */
final class Arguments {
    private final CommandLine line;

    private Arguments(CommandLine line) {
        this.line = line;
    }

    /** Words after {@code --} are operands. */
    static Arguments parse(Manual manual, List<String> words) {
        Options options = new Options();
        manual.flags().forEach(flag -> options.addOption(option(flag)));
        String advice = "; see 'advise " + manual.name() + " --help'";
        try {
            return new Arguments(DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, words.toArray(String[]::new)));
        } catch (UnrecognizedOptionException e) {
            throw new UsageError(manual.name() + " has no option " + e.getOption() + advice);
        } catch (MissingArgumentException e) {
            throw new UsageError(e.getOption().getDescription() + " needs a value");
        } catch (ParseException e) {
            throw new UsageError(e.getMessage() + advice);
        }
    }

    /** The words before {@code --}, for a command that starts the user's program. */
    static List<String> ours(List<String> words) {
        return words.stream().takeWhile(word -> !word.equals("--")).toList();
    }

    /** The words after {@code --}. */
    static List<String> programs(List<String> words) {
        return words.stream().skip(ours(words).size() + 1L).toList();
    }

    private static Option option(Flag flag) {
        Option.Builder option = Option.builder().hasArg(!flag.value().isEmpty()).desc(flag.name());
        for (String spelling : flag.spellings()) {
            option = spelling.startsWith("--")
                    ? option.longOpt(spelling.substring(2))
                    : option.option(spelling.substring(1));
        }
        return option.get();
    }

    boolean has(Flag flag) {
        return line.hasOption(flag.name());
    }

    List<String> values(Flag flag) {
        return has(flag) ? List.of(line.getOptionValues(flag.name())) : List.of();
    }

    /** As with a compiler, a repeated option's last value counts. */
    Optional<String> value(Flag flag) {
        return values(flag).stream().reduce((earlier, later) -> later);
    }

    OptionalInt number(Flag flag, int least, int most) {
        return value(flag).stream()
                .mapToInt(text -> {
                    long number = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
                    if (number < least || number > most) {
                        throw new UsageError(flag.name() + " takes a whole number from " + least + " to " + most
                                + ", not '" + text + "'");
                    }
                    return (int) number;
                })
                .findFirst();
    }

    List<String> operands() {
        return line.getArgList();
    }

    /** The operands, which must all be {@code FILE:LINE}. */
    List<SourceLine> sourceLines() {
        return operands().stream()
                .map(word -> SourceLine.parse(word)
                        .orElseThrow(() -> new UsageError("'" + word + "' is not FILE:LINE, such as solver.c:42")))
                .toList();
    }
}
