package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.annotation.Claim;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.library.Library;
import advise.library.LibraryFunction;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Contract;
import advise.model.Expr;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lowers calls. */
final class Calls {
    private final Body body;
    private int outer = NONE;

    Calls(Body body) {
        this.body = body;
    }

    Expr value(Expression.Call call) {
        if (call.function().isEmpty()) {
            return indirect(call);
        }
        body.unwrap(call.callee());
        Symbol.Function function = call.function().get();
        Optional<Expr> builtin =
                Claim.of(call).map(new AnnotatedCalls(body)::claim).or(() -> builtin(call));
        if (builtin.isPresent()) {
            return builtin.get();
        }
        Expr result = body.file
                .row(function)
                .filter(row -> Rows.fits(row, call))
                .map(row -> modelled(call, function, row))
                .orElseGet(() -> direct(call, function));
        if (function.returnsTwice()) {
            body.probe(new Probe.Resume(call, body.graph.nest.region));
        }
        return result;
    }

    /** Adds a call to the model. */
    int add(Callee callee, int token) {
        body.file.tables.outerCalls.add(outer);
        return Tables.add(body.file.tables.calls, new Call(callee, body.place(token), body.statement));
    }

    /** Adds a call through a pointer. */
    int through(Expression pointer) {
        String name = Tokens.readable(Naming.ofPointee(pointer).name());
        return add(new Callee(Callee.Kind.INDIRECT, name, NONE), pointer.first());
    }

    /** Adds code that the model cannot see into. */
    int opaque(String what, int token) {
        return add(new Callee(Callee.Kind.OPAQUE, what, NONE), token);
    }

    private Optional<Expr> builtin(Expression.Call call) {
        Type type = ModelTypes.ofValue(call);
        List<Expression> arguments = call.arguments();
        if (Builtins.ignoresArguments(call)) {
            return Optional.of(body.values.constant(call));
        } else if (Builtins.startsList(call)) {
            boolean copy = call.function().orElseThrow().name().endsWith("copy");
            body.stores.start(arguments.get(0), copy ? body.stores.advance(arguments.get(1)) : Expr.Constant.REST);
            return Optional.of(Values.NOTHING);
        } else if (Builtins.returnsFirstArgument(call)
                && arguments.stream()
                        .skip(1)
                        .allMatch(rest -> Constants.fold(rest).isPresent())) {
            return Optional.of(ModelTypes.convert(body.values.value(arguments.get(0)), type));
        } else if (Builtins.isVectorArithmetic(call)) {
            return Optional.of(body.values.computed(
                    call, type, arguments.stream().map(body.values::value).toList()));
        }
        return Builtins.typeGeneric(call)
                .flatMap(Library::find)
                .filter(Rows::isPure)
                .map(row -> typeGeneric(call, row));
    }

    private Expr typeGeneric(Expression.Call call, LibraryFunction row) {
        int index = add(new Callee(Callee.Kind.LIBRARY, row.name(), NONE), call.first());
        List<Expr> operands = call.arguments().stream()
                .filter(argument -> !(argument.type() instanceof CType.Function))
                .map(body.values::value)
                .toList();
        return new Expr.Invoke(ModelTypes.ofValue(call), index, operands);
    }

    private Expr direct(Expression.Call call, Symbol.Function function) {
        int index = add(body.file.callee(function), call.first());
        Optional<Contract> contract = body.file.annotations.contract(function);
        if (contract.isPresent() && AnnotatedCalls.fitsContract(call)) {
            Expr result = invoke(call, index, outer, List.of());
            new AnnotatedCalls(body).underContract(call, index, contract.get());
            return result;
        }
        Expr result = invoke(call, index, index, List.of());
        body.probe(new Probe.Direct(call, index, body.values.isInOperand()));
        return result;
    }

    private Expr indirect(Expression.Call call) {
        Expr pointer = body.values.value(call.callee());
        int index = through(call.callee());
        body.probe(new Probe.Indirect(call, index));
        return invoke(call, index, index, List.of(pointer));
    }

    private Expr modelled(Expression.Call call, Symbol.Function function, LibraryFunction row) {
        int index = add(new Callee(Callee.Kind.LIBRARY, function.name(), NONE), call.first());
        // The hooks of a library call come after its arguments.
        Expr result = invoke(call, index, outer, List.of());
        body.probe(new LibrarySites(body, call, row).probe(index));
        return result;
    }

    private Expr invoke(Expression.Call call, int index, int announced, List<Expr> front) {
        List<CType> parameters = call.callee().type().decayed() instanceof CType.Pointer pointer
                        && pointer.target() instanceof CType.Function function
                ? function.parameters()
                : List.of();
        List<Expr> operands = new ArrayList<>(front);
        int before = outer;
        outer = announced;
        for (int i = 0; i < call.arguments().size(); i++) {
            Expression argument = call.arguments().get(i);
            operands.add(
                    i < parameters.size()
                            ? body.values.valueAs(argument, parameters.get(i))
                            : body.values.value(argument));
        }
        outer = before;
        return new Expr.Invoke(ModelTypes.ofValue(call), index, List.copyOf(operands));
    }
}
