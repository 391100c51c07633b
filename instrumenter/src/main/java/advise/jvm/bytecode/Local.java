package advise.jvm.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;

/** One variable of a method: the stores to a slot and the loads that they reach. A slot may serve many in turn. */
public final class Local {
    public final int slot;

    /** Its loads and stores, in the order of the code. */
    public final List<AbstractInsnNode> accesses = new ArrayList<>();

    /** What the class file says of it, if it was compiled with {@code -g}. */
    @Nullable
    LocalVariableNode entry;

    String descriptor;
    boolean parameter;
    List<NaturalLoop> loops = List.of();

    Local(int slot, String descriptor) {
        this.slot = slot;
        this.descriptor = descriptor;
    }

    public Optional<String> name() {
        return Optional.ofNullable(entry).map(known -> known.name);
    }

    public String descriptor() {
        return entry != null ? entry.desc : descriptor;
    }

    public boolean isParameter() {
        return parameter;
    }

    /** The loops that hold its declaration, innermost first. */
    public List<NaturalLoop> loops() {
        return loops;
    }
}
