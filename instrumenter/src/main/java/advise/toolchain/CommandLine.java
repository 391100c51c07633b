package advise.toolchain;

import advise.toolchain.Argument.Input;
import advise.toolchain.Argument.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * gcc's command line, understood just enough to find the inputs, the output and the last step.
 * Checking it is the real compiler's job.
 */
record CommandLine(List<Argument> arguments) {
    /** Where the compiler stops. */
    enum Goal {
        NO_CODE,
        OBJECTS,
        LINK
    }

    static CommandLine parse(List<String> words) {
        List<Argument> arguments = new ArrayList<>();
        String language = Input.BY_SUFFIX;
        int at = 0;
        while (at < words.size()) {
            String word = words.get(at);
            if (word.equals("-") || !word.startsWith("-")) {
                arguments.add(new Input(word, language));
                at++;
                continue;
            }
            Option option = option(words.subList(at, words.size()));
            at += option.words().size();
            if (option.kind() == OptionKind.LANGUAGE) {
                language = value(option);
            } else {
                arguments.add(option);
            }
        }
        return new CommandLine(List.copyOf(arguments));
    }

    private static Option option(List<String> rest) {
        String name = rest.get(0);
        int length = OptionKind.takesNextWord(name) ? 2 : 1;
        if (length > rest.size()) {
            // The value is missing: the compiler will say so.
            return new Option(List.of(name), OptionKind.NO_CODE);
        }
        if (name.equals("-Xclang") && rest.get(1).matches("-include(-pch)?") && rest.size() >= 4) {
            // CMake's precompiled headers: -Xclang -include -Xclang FILE.
            return new Option(List.copyOf(rest.subList(0, 4)), OptionKind.PREPROCESSOR);
        }
        return new Option(List.copyOf(rest.subList(0, length)), OptionKind.of(name));
    }

    /** The value of {@code -o FILE}, {@code -oFILE} or {@code --output=FILE}. */
    private static String value(Option option) {
        return option.words().size() > 1 ? option.words().get(1) : option.name().replaceFirst("^(--\\w+=|-.)", "");
    }

    Goal goal() {
        if (has(OptionKind.NO_CODE)) {
            return Goal.NO_CODE;
        }
        if (has(OptionKind.COMPILE_ONLY)) {
            return Goal.OBJECTS;
        }
        boolean linksSomething = inputs().isEmpty()
                ? has("-l.*") || (has(OptionKind.OUTPUT) && has(OptionKind.LINKER))
                : !inputs().stream().allMatch(Input::isHeader);
        return linksSomething ? Goal.LINK : Goal.NO_CODE;
    }

    List<Input> inputs() {
        return all(Input.class).toList();
    }

    List<Input> sources() {
        return all(Input.class).filter(Input::isSource).toList();
    }

    Optional<String> output() {
        return all(Option.class)
                .filter(option -> option.kind() == OptionKind.OUTPUT)
                .map(CommandLine::value)
                .reduce((earlier, later) -> later);
    }

    boolean has(String optionPattern) {
        return all(Option.class)
                .anyMatch(option -> String.join("", option.words()).matches(optionPattern));
    }

    private boolean has(OptionKind kind) {
        return all(Option.class).anyMatch(option -> option.kind() == kind);
    }

    /** Whether the C library or its start files, which the runtime needs, are left out and not put back by name. */
    boolean lacksLibc() {
        boolean namesStartFiles =
                inputs().stream().anyMatch(input -> input.stem().startsWith("crtbegin"));
        return (has("--?nostdlib|-nodefaultlibs|-nolibc") && !has("-lc"))
                || (has("--?nostdlib|-nostartfiles") && !namesStartFiles);
    }

    /** The words of the options of these kinds, in their order. */
    List<String> options(OptionKind... kinds) {
        List<OptionKind> wanted = Arrays.asList(kinds);
        return all(Option.class)
                .filter(option -> wanted.contains(option.kind()))
                .flatMap(option -> option.words().stream())
                .toList();
    }

    CommandLine without(OptionKind kind) {
        return new CommandLine(arguments.stream()
                .filter(argument -> !(argument instanceof Option option && option.kind() == kind))
                .toList());
    }

    /** The same command with no other source than this one. */
    CommandLine only(Input source) {
        return new CommandLine(arguments.stream()
                .filter(argument -> !(argument instanceof Input input && input.isSource() && !input.equals(source)))
                .toList());
    }

    CommandLine replacing(Map<Input, Input> replacements) {
        return new CommandLine(arguments.stream()
                .map(argument -> argument instanceof Input input ? replacements.getOrDefault(input, input) : argument)
                .toList());
    }

    List<String> words() {
        List<String> words = new ArrayList<>();
        String language = Input.BY_SUFFIX;
        for (Argument argument : arguments) {
            if (argument instanceof Option option) {
                words.addAll(option.words());
            } else if (argument instanceof Input input) {
                if (!input.language().equals(language)) {
                    language = input.language();
                    words.addAll(List.of("-x", language));
                }
                words.add(input.path());
            }
        }
        return words;
    }

    private <T extends Argument> Stream<T> all(Class<T> type) {
        return arguments.stream().filter(type::isInstance).map(type::cast);
    }
}
