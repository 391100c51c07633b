package advise.c.lower;

import advise.c.annotation.Claim;
import advise.c.annotation.Fault;
import advise.c.annotation.Written;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Contract;
import advise.model.Loan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The annotations of a unit while it is lowered. */
final class AnnotationTables {
    final SortedMap<Integer, List<Loan>> loans = new TreeMap<>();

    private final Lowering input;
    private final SortedMap<Integer, Annotation> statements = new TreeMap<>();
    private final Set<Integer> lowered = new HashSet<>();
    private final List<Fault> faults = new ArrayList<>();

    AnnotationTables(Lowering input) {
        this.input = input;
    }

    Optional<Contract> contract(Symbol.Function function) {
        return Optional.ofNullable(input.contracts.byFunction().get(function))
                .map(all -> new Contract(
                        function.linkage() == Symbol.Linkage.EXTERNAL,
                        all.stream().map(this::placed).toList()));
    }

    void add(int call, Written statement) {
        statements.put(call, placed(statement));
        lowered.add(statement.token());
    }

    void add(Fault fault) {
        faults.add(fault);
        lowered.add(fault.token());
    }

    Annotations finish() {
        SortedMap<String, Contract> contracts = new TreeMap<>();
        input.contracts
                .byFunction()
                .keySet()
                .forEach(function -> contracts.put(
                        Tokens.readable(function.name()), contract(function).orElseThrow()));
        List<Annotations.Misuse> misuses = Stream.of(faults.stream(), input.contracts.faults().stream(), strays())
                .flatMap(some -> some)
                .sorted(Comparator.comparingInt(Fault::token))
                .map(fault -> new Annotations.Misuse(input.sources.place(fault.token()), fault.message()))
                .toList();
        return new Annotations(statements, contracts, loans, misuses);
    }

    /** The tokens that the traced file leaves out: the attributes, and statements outside any function. */
    List<TokenRange> unwanted() {
        Stream<TokenRange> outside = input.syntax.unparsed().stream()
                .filter(declaration ->
                        Claim.at(input.syntax.tokens().get(declaration.first())).isPresent())
                .map(declaration -> new TokenRange(declaration.first(), declaration.last() - 1));
        return Stream.concat(input.contracts.ranges(), outside).toList();
    }

    private Stream<Fault> strays() {
        List<Token> tokens = input.syntax.tokens().all();
        return IntStream.range(0, tokens.size())
                .filter(token -> tokens.get(token).text().startsWith("__advise_") && !lowered.contains(token))
                .boxed()
                .flatMap(token -> Claim.at(tokens.get(token)).stream()
                        .map(kind ->
                                new Fault(token, kind.macro() + " must be a statement of a function that is traced")));
    }

    private Annotation placed(Written written) {
        return new Annotation(written.kind(), input.sources.place(written.token()), written.argument(), written.text());
    }
}
