package advise.analysis.effects;

import advise.analysis.pointers.Members;
import java.util.List;
import java.util.Map;

/**
 * What a call of a function may do that its caller can notice. Each access and effect comes with one place that has it.
 *
 * @param throughParameters the accesses to the objects that its arguments point into
 * @param touches all other accesses
 */
public record Summary(Map<Through, Spot> throughParameters, Map<Touch, Spot> touches, List<Order> orders) {
    /** An access to the object behind a parameter, which goes by its position. */
    public record Through(int parameter, boolean write, Members members) {}
}
