package advise.analysis.pointers;

import advise.flow.Ranges;
import advise.library.Effect;
import advise.model.Annotation;
import advise.model.Callee;
import advise.model.Contract;
import advise.model.Expr;
import advise.model.Loan;
import advise.model.Type;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The flows of addresses at one call, for each function that it turns out to reach. */
final class CallFlows {
    private final Flows flows;
    private final Instance caller;
    private final Expr.Invoke invoke;
    private final Ref call;
    private final List<Network.Node> operands = new ArrayList<>();
    private final Network.Node result;
    private final boolean indirect;

    CallFlows(Flows flows, Instance caller, Expr.Invoke invoke) {
        this.flows = flows;
        this.caller = caller;
        this.invoke = invoke;
        call = caller.function().sibling(invoke.call());
        result = flows.network.node();
        indirect = flows.program.call(call).callee().kind() == Callee.Kind.INDIRECT;
    }

    /** Returns the result. */
    Network.Node connect() {
        invoke.operands()
                .forEach(operand -> operands.add(Objects.requireNonNullElse(caller.value(operand), flows.nothing)));
        CallSite site = flows.site(call, caller.function(), invoke, indirect);
        if (indirect) {
            functions(operands.get(0), target -> reach(site, target));
        } else {
            flows.resolve(call).forEach(target -> reach(site, target));
        }
        return result;
    }

    private void functions(Network.Node pointer, Consumer<Target> action) {
        pointer.forEach(object -> {
            Store store = flows.stores.get(object);
            if (store instanceof Store.Code code) {
                action.accept(code.function());
            } else if (store == Store.Outside.FOREIGN) {
                action.accept(new Target.Unknown(true));
            }
        });
    }

    private void reach(CallSite site, Target reached) {
        List<Network.Node> arguments = operands.subList(indirect ? 1 : 0, operands.size());
        Target target =
                reached instanceof Target.Modelled modelled && !modelled.row().accepts(arguments.size())
                        ? new Target.Unknown(true)
                        : reached;
        site.targets().add(target);
        if (target instanceof Target.Defined defined) {
            Instance callee = flows.instance(defined.function(), call, caller.context());
            for (int i = 0; i < arguments.size(); i++) {
                (i < callee.parameters().size()
                                ? callee.scalar(callee.parameters().get(i))
                                : flows.rest)
                        .from(arguments.get(i));
            }
            result.from(callee.result());
        } else if (target instanceof Target.Modelled modelled) {
            new LibraryFlows(flows, modelled.row(), arguments, result, this::allocation).connect(invoke.type());
            modelled.row().effects().stream()
                    .filter(Effect.Callback.class::isInstance)
                    .forEach(effect -> functions(
                            arguments.get(((Effect.Callback) effect).function()),
                            callback -> callBack(site, callback)));
        } else if (target instanceof Target.Contracted contracted) {
            contracted(contracted.contract(), arguments);
        } else {
            unknown((Target.Unknown) target, arguments);
        }
    }

    /** The library passes a callback pointers into its own arguments. */
    private void callBack(CallSite site, Target target) {
        site.callbacks().add(target);
        if (target instanceof Target.Defined defined) {
            Instance callee = flows.instance(defined.function());
            callee.parameters().forEach(parameter -> operands.forEach(callee.scalar(parameter)::from));
        } else if (target instanceof Target.Unknown unknown) {
            unknown(unknown, operands);
        }
    }

    private void unknown(Target.Unknown target, List<Network.Node> arguments) {
        arguments.forEach(flows.escaped::from);
        returnUnknown();
        if (!target.system()) {
            flows.open();
        }
    }

    private void returnUnknown() {
        if (!invoke.type().isInteger() || Ranges.bits(invoke.type()) >= Long.SIZE) {
            result.from(flows.escaped);
        }
    }

    private void contracted(Contract contract, List<Network.Node> arguments) {
        boolean stateless = contract.has(Annotation.Kind.STATELESS);
        Network.Node lent = flows.network.node();
        arguments.forEach(argument -> lent.from(flows.contents.reach(argument)));
        functions(lent, target -> flows.escaped.add(flows.stores.number(new Store.Code(target))));
        for (Loan loan : flows.program.loans(call)) {
            Network.Node argument = arguments.get(loan.argument());
            if (!stateless) {
                flows.escaped.from(
                        contract.captures(loan.argument()) ? argument : flows.contents.load(argument, Members.ANY));
            }
            if (loan.deep() && contract.writes(loan.argument())) {
                flows.contents.store(
                        flows.contents.reach(argument), Members.ANY, flows.network.union(lent, flows.escaped));
            }
        }
        Optional<Annotation> alias =
                contract.find(Annotation.Kind.RETALIAS).filter(found -> found.argument() < arguments.size());
        if (alias.isPresent()) {
            result.from(arguments.get(alias.get().argument()));
        } else if (contract.has(Annotation.Kind.CONSTRUCTOR)) {
            result.from(allocation());
            flows.contents.store(result, Members.ANY, flows.network.union(result, lent));
        } else if (invoke.type() == Type.POINTER || invoke.type() == Type.RECORD) {
            result.from(lent);
            returnUnknown();
        }
        if (!stateless) {
            flows.open();
        }
    }

    private Network.Node allocation() {
        return flows.pointerTo(new Store.Heap(
                Stream.concat(Stream.of(call), caller.context().stream()).toList()));
    }
}
