package advise.findings;

/**
 * Something that no run showed, and that another input might.
 *
 * @param subject the data or the function concerned, as written at {@code from}; empty where the kind says all
 * @param other the data as written at {@code to}, if the doubt is about two accesses; else empty
 * @param to the same as {@code from} for a doubt with one place
 * @param neverRan whether no run reached the code at one of the places
 */
public record Doubt(Kind kind, String subject, String other, Location from, Location to, boolean neverRan) {
    public static Doubt at(Kind kind, String subject, Location place, boolean neverRan) {
        return new Doubt(kind, subject, "", place, place, neverRan);
    }

    /** What is unproven. */
    public enum Kind {
        /** The subject, which is written, and the other data might overlap. */
        MAY_OVERLAP,
        /** An index or a pointer that is read from memory might repeat, so that both accesses meet. */
        INDIRECT_INDEX,
        /** The subscripts of the two accesses might meet. */
        SUBSCRIPTS,
        /** Private data might be read before this iteration has written it. */
        STALE_READ,
        /** Private data might be read after the loop, at the second place, where its copies would not serve. */
        LIVE_AFTER,
        /** Data with a role is also used, at the second place, in a way that the role does not cover. */
        OTHER_USE,
        /** An assignment might carry a variable from one iteration to another. */
        CARRIED_SCALAR,
        /** The bound or a step might change while the loop runs, or the index might wrap. */
        COUNT,
        /** The subject is a function that does I/O or calls the system. */
        IO,
        /** The subject is a function with hidden state. */
        HIDDEN_STATE,
        /** The subject is a function that does not return, or returns twice. */
        NO_RETURN,
        /** The subject is a function that is neither traced nor modelled. */
        UNKNOWN_CALL,
        /** The subject is a function that might set {@code errno}, which is read later. */
        ERRNO,
        /** The subject is volatile, atomic or thread-local data, or memory from {@code alloca}. */
        SPECIAL_MEMORY,
        /** The code is compiled once more, in a copy that the runs say too little about. */
        OTHER_COPY,
        /** The proof needs a number from a macro, the subject if it is known, that no test could hold a later build to. */
        MACRO,
        /** The static analysis does not cover the program's language. */
        NOT_ANALYSED,
        /** The code is too large or too tangled for the analysis. */
        TOO_COMPLEX;

        /** Whether the subject is data that might carry a dependence. */
        public boolean isAboutData() {
            return compareTo(COUNT) < 0;
        }
    }
}
