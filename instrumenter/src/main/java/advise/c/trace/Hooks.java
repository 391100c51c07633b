package advise.c.trace;

import static advise.model.Unit.NONE;
import static java.util.stream.Collectors.joining;

import advise.c.lower.Probe;
import advise.c.syntax.Symbol;
import advise.model.Unit;
import java.util.stream.Stream;

/** The calls of {@code advise_trace.h} as C expressions, and the names that the rewriter adds to a program. */
final class Hooks {
    static final String FRAME = "__advise_frame";
    static final String SITE_BASE = "__advise_sites";
    static final String STRIDES = "__advise_strides";
    static final String UNIT = "__advise_self";

    private Hooks() {}

    static String hook(String name, Object... arguments) {
        return Stream.of(arguments).map(String::valueOf).collect(joining(", ", "__advise_" + name + "(", ")"));
    }

    /** The events that are not empty, in order, as one expression. */
    static String sequence(String... events) {
        return Stream.of(events).filter(event -> !event.isEmpty()).collect(joining(", "));
    }

    /** An event as a statement, unless it is empty. */
    static String statement(String event) {
        return event.isEmpty() ? "" : " " + event + ";";
    }

    static String site(int index) {
        return SITE_BASE + " + " + index;
    }

    static String stride(int site) {
        return STRIDES + " + " + site;
    }

    static String call(int index) {
        return UNIT + ".__call + " + index;
    }

    static String variable(int index) {
        return UNIT + ".__variable + " + index;
    }

    /** Empty for no counter. */
    static String count(int counter, Unit unit) {
        return counter == NONE
                ? ""
                : hook(
                        "count",
                        "__advise_counters + " + counter,
                        unit.counters().get(counter).cost());
    }

    /** A hook of control flow; empty for no region. */
    static String inRegion(String name, int region) {
        return region == NONE ? "" : hook(name, FRAME, UNIT + ".__region + " + region);
    }

    /** Tells the runtime that a variable's life starts, or names its memory if that is static. */
    static String birth(Probe.Birth birth) {
        String name = birth.symbol().name();
        boolean automatic = birth.symbol().storage() == Symbol.Storage.AUTOMATIC;
        return hook(automatic ? "declare" : "label", variable(birth.variable()), "&" + name, size(name));
    }

    /** The size of a variable. */
    static String size(String name) {
        return "sizeof " + name;
    }
}
