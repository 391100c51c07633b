package advise.profile;

import advise.model.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A process numbers the things of one kind from 1, through its units in the order of loading. */
final class Numbering {
    private final RunReader in;
    private final List<Integer> units;
    /** For each loaded unit the number after its last thing. */
    private final int[] ends;

    /** Takes the indices in the program of the loaded units. */
    Numbering(RunReader in, Program program, List<Integer> units, Function<Unit, List<?>> things) {
        this.in = in;
        this.units = units;
        this.ends = new int[units.size()];
        long end = 1;
        for (int i = 0; i < ends.length; i++) {
            end += things.apply(program.units().get(units.get(i))).size();
            in.require(end < Integer.MAX_VALUE / 4, "it has too many units");
            ends[i] = (int) end;
        }
    }

    /** One more than the highest number. */
    int end() {
        return ends.length == 0 ? 1 : ends[ends.length - 1];
    }

    /** Reads a number, which may be 0 for nothing. */
    int readNumber() {
        return in.below(end());
    }

    Ref read() {
        return ref(readNumber());
    }

    Optional<Ref> readIfAny() {
        int number = readNumber();
        return number == 0 ? Optional.empty() : Optional.of(ref(number));
    }

    Ref ref(int number) {
        in.require(number > 0 && number < end(), "a number is out of range");
        int found = Arrays.binarySearch(ends, number);
        int unit = found < 0 ? -found - 1 : found;
        while (ends[unit] <= number) {
            unit++;
        }
        return new Ref(units.get(unit), number - (unit == 0 ? 1 : ends[unit - 1]));
    }
}
