package advise.units;

import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.model.Place;
import advise.profile.OutsideCall;
import advise.profile.Program;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The side effects of a call that left traced code.
 *
 * <p>Reading streams and writing streams are two channels. C asks for a seek or a flush between reading and writing
 * one stream, and those, like every other call to the system, are on both channels. Only {@code ferror} is left to
 * {@link EffectEdges}.
 */
public final class LibraryEffects {
    private static final Pattern READS = Pattern.compile(
            "(__isoc\\d+_|_IO_|__)?(v?f?scanf|f?getc|getchar|f?gets|fread|getw|getline|getdelim|ungetc|feof|uflow)"
                    + "(_unlocked|_chk)?");
    private static final Pattern WRITES = Pattern.compile(
            "(_IO_|__)?(v?f?printf|f?putc|putchar|f?puts|fwrite|putw|perror|overflow)(_unlocked|_chk)?");
    private static final Set<Effect> JUMPS = Set.of(Effect.Flag.NORETURN, Effect.Flag.LONGJMP, Effect.Flag.LEAVE);
    private static final Set<Effect> UNFATHOMED = Set.of(Effect.Flag.SETJMP, Effect.Flag.SWITCH, Effect.Flag.THREADS);

    private LibraryEffects() {}

    /** Whether a function does nothing outside the program but write to a stream. */
    public static boolean writesStream(String name) {
        return WRITES.matcher(name).matches();
    }

    static boolean mayNotReturn(LibraryFunction function) {
        return function.effects().stream().anyMatch(JUMPS::contains);
    }

    static boolean jumpsAway(LibraryFunction function) {
        return function.effects().contains(Effect.Flag.LONGJMP);
    }

    /** The cost of a call where it is a constant, else 0. */
    static double fixedCycles(LibraryFunction function) {
        return function.effects().stream()
                .filter(Effect.Cost.class::isInstance)
                .mapToDouble(cost -> ((Effect.Cost) cost).fixed().orElse(0))
                .sum();
    }

    static Stream<SideEffect> of(Program program, OutsideCall call) {
        Place place = program.call(call.call()).place();
        BiFunction<SideEffect.Kind, String, SideEffect> effect = (kind, channel) ->
                new SideEffect(kind, channel, call.name(), call.call().unit(), place);
        Optional<LibraryFunction> model = call.model();
        if (model.isEmpty() || model.get().effects().stream().anyMatch(UNFATHOMED::contains)) {
            return Stream.of(effect.apply(SideEffect.Kind.UNKNOWN, "unknown"));
        }
        return model.get().effects().stream().flatMap(one -> {
            if (one instanceof Effect.State state) {
                SideEffect.Kind kind = state.isSetting() ? SideEffect.Kind.SETTING : SideEffect.Kind.HIDDEN_STATE;
                return Stream.of(effect.apply(kind, (state.isSetting() ? "setting " : "state ") + state.name()));
            }
            return one instanceof Effect.Flag
                    ? channels(program, call).map(channel -> effect.apply(SideEffect.Kind.IO, channel))
                    : Stream.empty();
        });
    }

    private static Stream<String> channels(Program program, OutsideCall call) {
        if (call.name().matches("ferror(_unlocked)?")) {
            return Stream.of(SideEffect.STATUS);
        } else if (READS.matcher(call.name()).matches()) {
            return Stream.of(SideEffect.INPUT);
        }
        return writesStream(call.name()) || flushesStandardOutput(program, call)
                ? Stream.of(SideEffect.OUTPUT)
                : Stream.of(SideEffect.INPUT, SideEffect.OUTPUT);
    }

    private static boolean flushesStandardOutput(Program program, OutsideCall call) {
        int statement = program.call(call.call()).statement();
        return call.name().equals("fflush")
                && program.unit(call.call()).sites().stream()
                        .anyMatch(site ->
                                site.statement() == statement && site.name().matches("std(out|err)"));
    }
}
