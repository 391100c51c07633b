package advise.model;

/**
 * A promise that the programmer wrote into the source.
 *
 * @param argument the parameter that it is about, or that a RETALIAS names, counted from 0; else {@link Unit#NONE}
 * @param text the expression of a KILL or a SCRATCH, the destructor of a CONSTRUCTOR, or the parameter's name
 */
public record Annotation(Kind kind, Place place, int argument, String text) {
    /** The macros of {@code advise.h}, without their prefix. */
    public enum Kind {
        KILL,
        SCRATCH,
        REF,
        MOD,
        KILLS,
        NOCAPTURE,
        RETALIAS,
        STATELESS,
        SYSCALL,
        COMMUTATIVE,
        CONSTRUCTOR;

        public String macro() {
            return "ADVISE_" + name();
        }

        public boolean isOnParameter() {
            return compareTo(REF) >= 0 && compareTo(NOCAPTURE) <= 0;
        }
    }
}
