package advise.c.parse;

import advise.c.syntax.Aggregate;
import java.util.List;

/** A structure or a union, which is incomplete until its members have been read. */
final class DeclaredAggregate implements Aggregate {
    private final boolean union;
    private List<Field> fields = List.of();
    private boolean complete;
    private boolean variableSize;

    DeclaredAggregate(boolean union) {
        this.union = union;
    }

    void complete(List<Field> members) {
        fields = List.copyOf(members);
        complete = true;
        for (Field field : fields) {
            variableSize |= field.type().hasVariableSize();
        }
    }

    @Override
    public boolean isUnion() {
        return union;
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public boolean hasVariableSize() {
        return variableSize;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public String toString() {
        return union ? "union" : "struct";
    }
}
