package advise.c.parse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which identifiers name a type at the parser's position: one set, and a log that undoes each scope's changes. */
final class TypedefNames {
    private final Set<String> typedefs;
    private final List<String> toggled = new ArrayList<>();
    private final List<Integer> scopeStarts = new ArrayList<>();

    TypedefNames(Collection<String> predeclared) {
        typedefs = new HashSet<>(predeclared);
    }

    boolean contains(String name) {
        return typedefs.contains(name);
    }

    void declare(String name, boolean typedef) {
        if (contains(name) != typedef) {
            toggle(name);
            toggled.add(name);
        }
    }

    void openScope() {
        scopeStarts.add(toggled.size());
    }

    void closeScope() {
        int start = scopeStarts.remove(scopeStarts.size() - 1);
        while (toggled.size() > start) {
            toggle(toggled.remove(toggled.size() - 1));
        }
    }

    void returnToFileScope() {
        while (!scopeStarts.isEmpty()) {
            closeScope();
        }
    }

    private void toggle(String name) {
        if (!typedefs.remove(name)) {
            typedefs.add(name);
        }
    }
}
