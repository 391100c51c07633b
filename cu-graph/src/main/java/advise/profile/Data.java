package advise.profile;

import java.util.List;

/** The object that an access touched. All instances of a variable, or of blocks allocated in one place, are one. */
public sealed interface Data {
    /** A variable, in the unit that defines it. */
    record Named(Ref variable) implements Data {}

    /**
     * Heap or {@code alloca} blocks.
     *
     * @param calls the allocating call, then up to two of the calls that led to it
     */
    record Heap(List<Ref> calls) implements Data {}

    /** Memory that traced code neither declared nor allocated. */
    record Foreign() implements Data {}
}
