package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import java.util.Optional;

/** A variable, as its declarations so far describe it. */
final class DeclaredVariable extends DeclaredEntity implements Symbol.Variable {
    private final Storage storage;
    private CType type;
    private boolean parameter;
    private boolean register;
    private Optional<Symbol.Function> cleanup = Optional.empty();

    DeclaredVariable(String name, int token, Linkage linkage, Storage storage, CType type) {
        super(name, token, linkage);
        this.storage = storage;
        this.type = type;
    }

    static DeclaredVariable parameter(String name, int token, CType type) {
        DeclaredVariable variable = new DeclaredVariable(name, token, Linkage.NONE, Storage.AUTOMATIC, type);
        variable.parameter = true;
        variable.markDefinedAt(token);
        return variable;
    }

    @Override
    Symbol.Entity symbol() {
        return this;
    }

    @Override
    void refine(CType declared) {
        boolean losesLength = type instanceof CType.Array
                && declared instanceof CType.Array array
                && array.extent() == CType.Extent.UNSPECIFIED;
        if (!losesLength) {
            type = declared;
        }
    }

    void markRegister() {
        register = true;
    }

    void setCleanup(Symbol.Function function) {
        cleanup = Optional.of(function);
    }

    @Override
    public CType type() {
        return type;
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public boolean isParameter() {
        return parameter;
    }

    @Override
    public boolean isRegister() {
        return register;
    }

    @Override
    public Optional<Symbol.Function> cleanup() {
        return cleanup;
    }
}
