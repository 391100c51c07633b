package advise.analysis.pointers;

import advise.profile.Ref;
import java.util.List;

/** An abstract object: it stands for all the objects that one place in the program makes. */
public sealed interface Store {
    /** A variable in memory. The context is the calls through which an allocation wrapper that declares it was entered. */
    record Named(Ref variable, List<Ref> context) implements Store {}

    /** Blocks from one allocating call, which comes first, and the calls of the wrappers around it. */
    record Heap(List<Ref> calls) implements Store {}

    /** A function, to which pointers can point as well. */
    record Code(Target function) implements Store {}

    /** Memory that traced code neither declares nor allocates. */
    enum Outside implements Store {
        FOREIGN,
        /** String literals and the library's tables, which nothing writes. */
        CONSTANT,
        ERRNO
    }
}
