package advise.profile;

import advise.model.Call;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import java.util.List;

/**
 * Every unit that the merged runs loaded. They may stem from several executables, and one source file may be there
 * more than once, compiled with different options.
 */
public record Program(List<Unit> units) {
    public Unit unit(Ref ref) {
        return units.get(ref.unit());
    }

    public Region region(Ref ref) {
        return unit(ref).regions().get(ref.index());
    }

    public Site site(Ref ref) {
        return unit(ref).sites().get(ref.index());
    }

    public Call call(Ref ref) {
        return unit(ref).calls().get(ref.index());
    }

    public Variable variable(Ref ref) {
        return unit(ref).variables().get(ref.index());
    }
}
