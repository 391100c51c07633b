package advise.analysis.pointers;

import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.library.Operand;
import advise.model.Type;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The flows of addresses in a library call. The table says what a call reads and writes, but not where values go. So
 * whatever it reads may end up in whatever it writes, and a pointer that it returns may be any that it was given.
 */
record LibraryFlows(
        Flows flows,
        LibraryFunction row,
        List<Network.Node> arguments,
        Network.Node result,
        Supplier<Network.Node> allocation) {
    /** These keep a pointer, though their rows name no state. */
    private static final Pattern KEEPING =
            Pattern.compile("setv?buf|pthread_create|thrd_create|clone|sigaction|.*signal|sigset");
    /** These store a pointer into one argument through another. */
    private static final Pattern SPLITTING = Pattern.compile(".*strto.*|strsep");
    /** These return no pointer but into their arguments. */
    private static final Pattern SEARCHING =
            Pattern.compile("(__builtin_)?_*(w?mem|st[rp]|wc[sp]|r?index|rawmem|bsearch|f?gets|assume_aligned).*");

    void connect(Type resultType) {
        Network.Node read = flows.network.node();
        boolean allocates = false;
        for (Effect effect : row.effects()) {
            if (effect instanceof Effect.Read access) {
                read.from(flows.contents.load(address(access.address()), Members.ANY));
            } else if (effect instanceof Effect.Write access) {
                flows.contents.store(address(access.address()), Members.ANY, read);
            } else if (effect instanceof Effect.Allocate made) {
                allocates |= allocate(made.address());
            } else if (effect instanceof Effect.AllocateOnStack made) {
                allocates |= allocate(made.address());
            } else if (effect instanceof Effect.Move move) {
                // The new block stands for the old one too, which saves copying the contents member by member.
                result.from(address(move.from()));
                allocates |= allocate(move.to());
            }
        }
        boolean keeps = KEEPING.matcher(row.name()).matches()
                || row.effects().stream().anyMatch(Effect.State.class::isInstance);
        if (keeps) {
            arguments.forEach(flows.escaped::from);
            result.from(resultType == Type.POINTER ? flows.escaped : null);
        }
        if (SPLITTING.matcher(row.name()).matches()) {
            split();
        }
        if (resultType == Type.POINTER && !allocates) {
            returnPointer();
        } else if (row.effects().size() == 1) {
            arguments.forEach(result::from);
        }
    }

    /** Returns whether the result is always the new block. */
    private boolean allocate(Operand address) {
        if (address.text().contains("pointer(")) {
            flows.contents.store(argument(address), Members.ANY, allocation.get());
            return false;
        }
        result.from(allocation.get());
        if (row.effects().contains(Effect.Flag.MAPS)) {
            // Two mappings of a file are the same bytes.
            result.from(flows.pointerTo(Store.Outside.FOREIGN));
        }
        return address.root().isEmpty();
    }

    private void split() {
        row.effects().stream()
                .flatMap(effect -> effect instanceof Effect.Write write ? Stream.of(write.address()) : Stream.empty())
                .filter(address -> !address.usesResult())
                .forEach(address -> {
                    flows.contents.store(
                            argument(address), Members.ANY, row.name().equals("strsep") ? null : arguments.get(0));
                    if (row.name().matches(".*strtok_r|strsep")) {
                        result.from(flows.contents.load(argument(address), Members.ANY));
                    }
                });
    }

    private void returnPointer() {
        if (row.name().equals("__errno_location")) {
            result.from(flows.pointerTo(Store.Outside.ERRNO));
        } else if (row.name().startsWith("__ctype_")) {
            result.from(flows.pointerTo(Store.Outside.CONSTANT));
        } else if (SEARCHING.matcher(row.name()).matches() && !row.name().matches("strerror|strsignal")) {
            result.from(arguments.get(row.name().equals("bsearch") ? 1 : 0));
        } else {
            // A stream or an entry of the environment is the library's own; a buffer that it filled is the caller's.
            result.from(flows.pointerTo(Store.Outside.FOREIGN));
            row.effects().forEach(effect -> {
                if (effect instanceof Effect.Write write && !write.address().usesResult()) {
                    result.from(address(write.address()));
                }
            });
        }
    }

    private Network.Node address(Operand address) {
        if (address.root().isEmpty()) {
            return result;
        }
        return address.text().startsWith("pointer(")
                ? flows.contents.load(argument(address), Members.ANY)
                : argument(address);
    }

    private Network.Node argument(Operand address) {
        return arguments.get(address.root().orElseThrow());
    }
}
