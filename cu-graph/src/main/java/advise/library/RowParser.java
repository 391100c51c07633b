package advise.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** Parses the part of a row after its names: {@code (d, s, n): read s, n; write d, n}. */
final class RowParser {
    private static final String AFTER = "after ";
    private static final String DEFAULT_COST = "cost 10";

    private final List<String> parameters;

    private RowParser(List<String> parameters) {
        this.parameters = parameters;
    }

    static LibraryFunction parse(String name, String row) {
        int close = row.indexOf("):");
        List<String> parameters = Lists.split(row.substring(1, close), ',');
        boolean variadic = parameters.remove("...");
        try {
            List<Effect> effects = new RowParser(parameters).effects(row.substring(close + 2));
            return new LibraryFunction(name, parameters, variadic, effects);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the row of " + name + ": " + e.getMessage(), e);
        }
    }

    private List<Effect> effects(String text) {
        List<Effect> effects = new ArrayList<>();
        for (String item : Lists.split(text, ';')) {
            if (!item.equals("pure")) {
                effects.add(effect(item));
            }
        }
        if (effects.stream().noneMatch(Effect.Cost.class::isInstance)) {
            effects.add(effect(DEFAULT_COST));
        }
        return effects;
    }

    private Effect effect(String item) {
        boolean marked = item.startsWith(AFTER);
        String text = marked ? item.substring(AFTER.length()) : item;
        int end = Lists.indexOf(text, ' ', 0);
        List<Operand> operands = Lists.split(text.substring(end), ',').stream()
                .map(operand -> new Operand(operand, parameters))
                .toList();
        return effect(
                text.substring(0, end), operands, marked || operands.stream().anyMatch(Operand::usesResult));
    }

    private Effect effect(String word, List<Operand> operands, boolean after) {
        String shape = operands.isEmpty() ? word : word + "/" + operands.size();
        return switch (shape) {
            case "read/2" -> new Effect.Read(operands.get(0), operands.get(1), after);
            case "write/2" -> new Effect.Write(operands.get(0), operands.get(1), after);
            case "allocate/2" -> new Effect.Allocate(operands.get(0), operands.get(1), after);
            case "stack/2" -> new Effect.AllocateOnStack(operands.get(0), operands.get(1), after);
            case "free/1" -> new Effect.Free(operands.get(0), after);
            case "move/3" -> new Effect.Move(operands.get(0), operands.get(1), operands.get(2));
            case "printf/1", "vprintf/2" -> new Effect.Print(index(operands.get(0)), argumentList(operands));
            case "scanf/1", "vscanf/2" -> new Effect.Scan(index(operands.get(0)), argumentList(operands));
            case "state/1", "setting/1" -> new Effect.State(operands.get(0).text(), word.equals("setting"));
            case "callback/1" -> new Effect.Callback(index(operands.get(0)));
            case "cost/1" -> new Effect.Cost(operands.get(0), after);
            default -> Effect.Flag.valueOf(shape.toUpperCase(Locale.ROOT));
        };
    }

    private OptionalInt argumentList(List<Operand> operands) {
        return operands.size() > 1 ? OptionalInt.of(index(operands.get(1))) : OptionalInt.empty();
    }

    private int index(Operand parameter) {
        int index = parameters.indexOf(parameter.text());
        if (index < 0) {
            throw new IllegalArgumentException(parameter.text() + " is not a parameter");
        }
        return index;
    }
}
