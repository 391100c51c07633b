package advise.c.syntax;

/** The qualifiers of a type. */
public record Qualifiers(boolean isConst, boolean isVolatile, boolean isAtomic, boolean isRestrict) {
    public static final Qualifiers NONE = new Qualifiers(false, false, false, false);
    public static final Qualifiers CONST = new Qualifiers(true, false, false, false);
    public static final Qualifiers VOLATILE = new Qualifiers(false, true, false, false);
    public static final Qualifiers ATOMIC = new Qualifiers(false, false, true, false);
    public static final Qualifiers RESTRICT = new Qualifiers(false, false, false, true);

    public Qualifiers plus(Qualifiers other) {
        return new Qualifiers(
                isConst || other.isConst,
                isVolatile || other.isVolatile,
                isAtomic || other.isAtomic,
                isRestrict || other.isRestrict);
    }

    public boolean isEmpty() {
        return !(isConst || isVolatile || isAtomic || isRestrict);
    }
}
