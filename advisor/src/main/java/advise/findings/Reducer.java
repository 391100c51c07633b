package advise.findings;

/** The operator of a reduction. */
public enum Reducer {
    SUM("+"),
    PRODUCT("*"),
    MIN("min"),
    MAX("max"),
    BIT_AND("&"),
    BIT_OR("|"),
    BIT_XOR("^"),
    AND("&&"),
    OR("||");

    private final String symbol;

    Reducer(String symbol) {
        this.symbol = symbol;
    }

    public boolean isLogical() {
        return this == AND || this == OR;
    }

    public String symbol() {
        return symbol;
    }
}
