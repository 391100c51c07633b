package advise.advisor.proof;

import advise.findings.Role;
import advise.findings.VariableRole;
import advise.profile.Access;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The roles that the runs gave to the data of one loop.
 *
 * @param scalars by variable, for those outside memory
 * @param carried the names of data that is known to cross iterations
 */
public record Claims(List<Memory> memory, Map<Integer, Role> scalars, Set<String> carried) {
    /**
     * Some accesses to one object, which a thread is to make on its own copy.
     *
     * @param whole whether the runs saw no other access to the object, so that a copy may replace all of it
     */
    public record Memory(List<Access> accesses, List<VariableRole> roles, boolean whole) {
        boolean has(Role role) {
            return roles.stream().anyMatch(found -> found.role() == role);
        }
    }
}
