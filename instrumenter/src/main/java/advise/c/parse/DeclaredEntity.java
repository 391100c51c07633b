package advise.c.parse;

import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The facts about a variable or a function that each of its declarations may add to. */
abstract class DeclaredEntity {
    private final String name;
    private final Symbol.Linkage linkage;
    private final List<Attribute> attributes = new ArrayList<>();
    private int token;
    private boolean defined;
    private boolean system;
    private Optional<String> asmLabel = Optional.empty();
    private Optional<String> alias = Optional.empty();

    DeclaredEntity(String name, int token, Symbol.Linkage linkage) {
        this.name = name;
        this.token = token;
        this.linkage = linkage;
    }

    abstract Symbol.Entity symbol();

    /** Merges the type of another declaration into the entity's. */
    abstract void refine(CType declared);

    final void addAttributes(List<Attribute> more) {
        attributes.addAll(more);
    }

    final void markDefinedAt(int nameToken) {
        defined = true;
        token = nameToken;
    }

    final void markSystem() {
        system = true;
    }

    final void setAsmLabel(String label) {
        asmLabel = Optional.of(label);
    }

    final void setAlias(String target) {
        alias = Optional.of(target);
    }

    public final String name() {
        return name;
    }

    public final int token() {
        return token;
    }

    public final Symbol.Linkage linkage() {
        return linkage;
    }

    public final boolean isDefined() {
        return defined && alias.isEmpty();
    }

    public final boolean isSystem() {
        return system;
    }

    public final Optional<String> asmLabel() {
        return asmLabel;
    }

    public final Optional<String> alias() {
        return alias;
    }

    public final List<Attribute> attributes() {
        return Collections.unmodifiableList(attributes);
    }

    @Override
    public final String toString() {
        return name;
    }
}
