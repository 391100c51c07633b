package advise.jvm.boot.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A row, spelled out for one call and one class of receiver: an effect for each operand that needs one. */
final class Routine {
    final CallPlan plan;
    final int[] sites;
    final Row.Effect[] before;
    final Row.Effect[] after;
    final boolean constructs;
    final boolean pulls;

    Routine(CallPlan plan, Row row, Nature receiver) {
        this.plan = plan;
        sites = plan.sites().stream().mapToInt(site -> site).toArray();
        constructs = plan.signature().isConstructor();
        pulls = row.has(Row.Verb.PULL);
        List<Row.Effect> all = new ArrayList<>();
        for (int operand = 1; operand < sites.length; operand++) {
            if (!row.names(operand)) {
                all.add(whole(Row.Verb.USE, operand));
            }
        }
        for (Row.Effect effect : row.effects()) {
            if (effect.operand() == Row.ALL) {
                IntStream.range(1, sites.length).forEach(operand -> all.add(whole(effect.verb(), operand)));
            } else if (effect.operand() < sites.length) {
                all.add(effect);
            }
        }
        all.removeIf(effect -> isIdle(effect, receiver));
        before = all.stream().filter(effect -> !effect.verb().concernsResult()).toArray(Row.Effect[]::new);
        after = all.stream().filter(effect -> effect.verb().concernsResult()).toArray(Row.Effect[]::new);
    }

    static Row.Effect whole(Row.Verb verb, int operand) {
        return new Row.Effect(verb, operand, Row.ALL, Row.ALL, false);
    }

    private boolean isIdle(Row.Effect effect, Nature receiver) {
        if (effect.verb() == Row.Verb.KEEP) {
            return true;
        } else if (effect.operand() == Row.RECEIVER) {
            return effect.verb() == Row.Verb.READ && receiver == Nature.VALUE;
        }
        return !effect.verb().concernsResult()
                && plan.signature().parameters().get(effect.operand() - 1).length() == 1;
    }
}
