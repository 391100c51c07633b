package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Probe;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.model.Region;
import advise.model.Unit;
import java.util.Optional;
import java.util.stream.Stream;

/** Inserts the counters, and the hooks that keep the runtime's stack of loops in step with the program. */
record FlowHooks(Taps taps, Shapes shapes, Unit unit) {

    void insert(Probe.OnFlow probe) {
        Edits edits = taps.edits;
        if (probe instanceof Probe.Count count) {
            edits.wrap(count.item(), Hooks.statement(count(count.counter())), "");
        } else if (probe instanceof Probe.Test test) {
            taps.before(test.condition(), count(test.counter()), false);
        } else if (probe instanceof Probe.Arm arm) {
            edits.wrap(arm.range(), "{", " }");
        } else if (probe instanceof Probe.Fork fork) {
            taps.after(
                    fork.condition(),
                    value -> value + " ? " + count(fork.whenTrue()) + " : " + count(fork.whenFalse()));
        } else if (probe instanceof Probe.Loop loop) {
            loop(loop);
        } else if (probe instanceof Probe.GotoLoop loop) {
            edits.wrap(loop.range(), "", Hooks.statement(Hooks.inRegion("land", loop.parent())));
        } else if (probe instanceof Probe.Jump jump && !shapes.leavesBatch(jump)) {
            String event = Hooks.inRegion(jump.repeats() ? "iterate" : "land", jump.region());
            edits.wrap(jump.jump().range(), "{" + Hooks.statement(event), " }");
        } else if (probe instanceof Probe.Landing landing) {
            landing(landing);
        }
    }

    String count(int counter) {
        return Hooks.count(counter, unit);
    }

    /** What only a jump needs stands under {@code if (0)}, which control that falls to the label goes around. */
    private void landing(Probe.Landing landing) {
        String arrival = Hooks.sequence(Stream.concat(
                        Stream.of(
                                Hooks.inRegion("land", landing.region()),
                                Hooks.inRegion("land", landing.skipped().isEmpty() ? NONE : landing.loop())),
                        landing.skipped().stream().map(Hooks::birth))
                .toArray(String[]::new));
        String always =
                Hooks.statement(Hooks.sequence(Hooks.inRegion("land", landing.loop()), count(landing.counter())));
        TokenRange label =
                new TokenRange(landing.label().first(), landing.label().colon());
        if (arrival.isEmpty()) {
            taps.edits.wrap(label, "", always);
        } else {
            taps.edits.wrap(label, "if (0) { ", Hooks.statement(arrival) + " }" + always);
        }
    }

    private void loop(Probe.Loop probe) {
        Edits edits = taps.edits;
        Statement.Loop loop = probe.loop();
        int region = probe.region();
        Optional<Batch> batch = shapes.batch(region);
        String open = batch.map(Batch::open).orElse(Hooks.statement(Hooks.inRegion("loop", region)));
        String done = batch.map(Batch::done).orElse(Hooks.inRegion("done", region));
        String iterate = batch.map(Batch::iterate)
                .orElse(
                        shapes.ticks(region)
                                ? Hooks.hook("tick")
                                : Hooks.inRegion(shapes.isLight(region) ? "lap" : "iterate", region));
        String start = Hooks.sequence(
                loop instanceof Statement.DoWhile ? iterate : "", batch.isPresent() ? "" : count(probe.body()));
        edits.wrap(probe.bodyRange(), "{" + Hooks.statement(start), " }");
        if (loop instanceof Statement.DoWhile last) {
            countAt(last.condition(), probe.next());
            int parent = ((Region.Loop) unit.regions().get(region)).parent();
            String close = batch.isPresent() ? "" : Hooks.inRegion("land", parent);
            edits.wrap(loop.range(), "{" + open, Hooks.statement(close) + " }");
        } else if (loop instanceof Statement.While plain) {
            test(plain.condition(), iterate, done);
            edits.wrap(loop.range(), "{" + open, " }");
        } else if (loop instanceof Statement.For counted) {
            // The first clause belongs to the code around the loop, so it becomes a statement before it.
            edits.remove(new TokenRange(loop.keyword(), loop.open()));
            edits.wrap(
                    new TokenRange(loop.keyword(), counted.start().last()),
                    "",
                    open + " for (;" + (counted.condition().isEmpty() ? iterate + ", 1" : ""));
            counted.condition().ifPresent(condition -> test(condition, iterate, done));
            counted.step().ifPresent(step -> countAt(step, probe.next()));
            edits.wrap(loop.range(), "{", " }");
        }
    }

    private void test(Expression condition, String iterate, String done) {
        taps.edits.wrap(condition.range(), iterate + ", (", ") || (" + done + ", 0)");
    }

    private void countAt(Expression expression, int counter) {
        if (counter != NONE) {
            taps.before(expression, count(counter), false);
        }
    }
}
