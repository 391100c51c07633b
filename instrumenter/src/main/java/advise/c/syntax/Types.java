package advise.c.syntax;

/** The types that the language itself gives to expressions. */
public final class Types {
    public static final CType VOID = new CType.VoidType(Qualifiers.NONE);
    public static final CType BOOL = new CType.Bool(Qualifiers.NONE);
    public static final CType UNKNOWN = new CType.Unknown();
    public static final CType.Int INT = CType.Int.of(CType.Rank.INT, true);
    public static final CType.Int LONG = CType.Int.of(CType.Rank.LONG, true);
    public static final CType.Int SIZE = CType.Int.of(CType.Rank.LONG, false);
    public static final CType DOUBLE = CType.Floating.of(CType.Precision.DOUBLE);

    private Types() {}
}
