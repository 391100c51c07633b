package advise.analysis.effects;

import advise.analysis.pointers.Members;
import advise.analysis.pointers.StoreSet;

/** A read or a write of some part of some objects. */
public record Touch(boolean write, StoreSet objects, Members members) {
    public boolean meets(Touch other) {
        return objects.meets(other.objects) && members.mayOverlap(other.members);
    }

    public Touch on(StoreSet others) {
        return new Touch(write, others, members);
    }
}
