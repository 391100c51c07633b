package advise.c.trace;

import advise.model.Region;
import advise.model.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The recorder's events in words, for each line of the source that announced itself. An access reads {@code write
 * a+8:4}: its site's name, its offset in the variable or block if that is not zero, and its size. A loop goes by its
 * line.
 */
final class Transcript {
    private final Unit unit;
    private final TreeMap<Long, Long> objects = new TreeMap<>();
    private final Map<Integer, StringJoiner> byLine = new HashMap<>();
    private int line;

    Transcript(Unit unit, List<String> events) {
        this.unit = unit;
        events.forEach(event -> add(event.split(" ", -1)));
    }

    String of(int line) {
        return byLine.containsKey(line) ? byLine.get(line).toString() : "nothing";
    }

    private void add(String[] words) {
        if (words[0].equals("line")) {
            line = Integer.parseInt(words[1]);
            return;
        }
        long[] numbers = Stream.of(words).skip(1).mapToLong(Long::parseLong).toArray();
        String event = words.length == 1 ? words[0] : words[0] + " " + describe(words[0], (int) numbers[0], numbers);
        if (!event.equals("outside at_line")) {
            byLine.computeIfAbsent(line, key -> new StringJoiner(", ")).add(event);
        }
    }

    private String describe(String kind, int index, long[] numbers) {
        return switch (kind) {
            case "read", "write" -> unit.sites().get(index).name() + offset(numbers[1]) + ":" + numbers[2];
            case "free", "print", "scan" -> unit.sites().get(index).name();
            case "declare", "label" -> object(unit.variables().get(index).name(), numbers);
            case "allocate", "alloca", "move" -> object(callee(index), numbers);
            case "outside", "indirect" -> callee(index);
            case "enter" ->
                region(index)
                        + (line == 0 || callee((int) numbers[1]).equals(region(index))
                                ? ""
                                : " from " + callee((int) numbers[1]));
            default -> region(index);
        };
    }

    private String object(String name, long[] numbers) {
        objects.subMap(numbers[1], numbers[1] + numbers[2]).clear();
        objects.put(numbers[1], numbers[2]);
        return name + ":" + numbers[2];
    }

    private String offset(long address) {
        Map.Entry<Long, Long> object = objects.lowerEntry(address);
        return object == null || objects.containsKey(address) || address >= object.getKey() + object.getValue()
                ? ""
                : "+" + (address - object.getKey());
    }

    private String callee(int call) {
        return unit.calls().get(call).callee().name();
    }

    private String region(int index) {
        Region region = unit.regions().get(index);
        return region instanceof Region.Function function
                ? function.name()
                : String.valueOf(region.place().line());
    }
}
