package advise.parallel.loops;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Tokens;
import advise.findings.Advice;
import advise.findings.Edit;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.parallel.draft.Counted;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A header that OpenMP takes as it is, or once its first clause has moved out or its parentheses are gone. */
record OwnIndex(Counted form, Advice advice, Draft draft) implements Header {
    static Optional<OwnIndex> of(Advice advice, boolean ordered, Draft draft) {
        return Counted.of(draft.loop().statement())
                .map(form -> new OwnIndex(form, advice, draft))
                .filter(header -> header.fits() && (!ordered || header.fitsWaits()));
    }

    private boolean has(Edit.Kind kind) {
        return advice.edits().stream().anyMatch(edit -> edit.kind() == kind);
    }

    private boolean fits() {
        String name = Tokens.readable(form.index().name());
        boolean copied = advice.copies().stream()
                .flatMap(copy -> copy.roles().stream())
                .anyMatch(role -> role.role() == Role.LINEAR || role.name().equals(name));
        boolean endsPlainly = Math.abs(form.step().orElse(0)) == 1
                && form.hasLiteralStep(draft.loop())
                && form.start().isPresent()
                && draft.loop().assigned().isInvariant(form.bound());
        return !copied
                && !has(Edit.Kind.STEP_HAS_NO_NAME)
                && !has(Edit.Kind.WIDE_RANGE)
                && comparesAlike()
                && (!has(Edit.Kind.INDEX_READ_AFTER) || endsPlainly)
                && (!has(Edit.Kind.LOOP_FORM) || isMendable());
    }

    /** OpenMP converts the bound to the type of the index. C converts the index, which differs if it is negative or narrow. */
    private boolean comparesAlike() {
        if (!(form.index().type() instanceof CType.Int index) || !(form.bound().type() instanceof CType.Int bound)) {
            return form.index().type() instanceof CType.Pointer;
        }
        boolean neverNegative = form.ascends()
                && form.start().stream().anyMatch(start -> Constants.fold(start).orElse(-1) >= 0);
        return (index.bits() >= Integer.SIZE || index.bits() >= bound.bits())
                && (!index.signed() || bound.signed() || bound.bits() < index.bits() || neverNegative);
    }

    private boolean isMendable() {
        boolean signed = form.index().type() instanceof CType.Int index && index.signed() && index.enumeration() == 0;
        return signed
                && form.relation() != BinaryOperator.NOT_EQUAL
                && form.step().stream().anyMatch(step -> step > 0 == form.ascends())
                && draft.loop().assigned().isInvariant(form.bound());
    }

    private boolean fitsWaits() {
        return form.ascends()
                && form.step().orElse(0) > 0
                && form.index().type() instanceof CType.Int index
                && index.signed()
                && draft.loop()
                        .code()
                        .excerpt(form.loop().step().orElseThrow())
                        .filter(text -> text.oneLine().matches("\\W*\\w+[\\W\\d]*"))
                        .isPresent()
                && linear().findAny().isEmpty();
    }

    @Override
    public Set<String> computed() {
        return linear().map(VariableRole::name).collect(toSet());
    }

    private Stream<VariableRole> linear() {
        return advice.clauses().stream().filter(role -> role.role() == Role.LINEAR);
    }

    @Override
    public Optional<Counted> counted() {
        return Optional.of(form).filter(kept -> !has(Edit.Kind.LOOP_FORM));
    }

    @Override
    public Index index() {
        return new Index(form.index().name(), form.step().orElse(1));
    }

    @Override
    public void write() {
        LoopCode loop = draft.loop();
        linear().map(role -> Linear.of(role.name(), role.step(), loop)).forEach(linear -> {
            // clang multiplies the step by the number of the iteration in the type of the step.
            String step = linear.step().alone(isWiderThanInt(linear.variable().type()));
            draft.add(Slot.LOOP_CLAUSE, "linear(" + linear.text() + (step.equals("1") ? "" : ":" + step) + ")");
        });
        if (mayMiscountWhenEmpty()) {
            draft.add(Slot.NEEDS_ENTRY, "");
        }
        boolean plain = form.start().filter(loop.assigned()::isInvariant).isPresent();
        if (plain
                && !has(Edit.Kind.LOOP_FORM)
                && !has(Edit.Kind.INDEX_READ_AFTER)
                && draft.get(Slot.NEEDS_ENTRY).isEmpty()) {
            return;
        }
        String start = plain ? loop.operand(form.start().orElseThrow()) : hoistStart();
        String name = form.index().name();
        String test = start + " " + form.relation().spelling() + " " + loop.operand(form.bound());
        draft.add(Slot.ENTRY, test);
        if (has(Edit.Kind.LOOP_FORM)) {
            String first =
                    form.start().isPresent() && plain ? loop.written(form.loop().start()) : name + " = " + start + ";";
            draft.add(
                    Slot.HEADER,
                    "for (" + first + " " + name + " " + form.relation().spelling() + " " + loop.operand(form.bound())
                            + "; " + loop.written(form.loop().step().orElseThrow()) + ")");
        }
        if (has(Edit.Kind.INDEX_READ_AFTER)) {
            String end = loop.operand(form.bound()) + (form.isStrict() ? "" : form.ascends() ? " + 1" : " - 1");
            draft.add(Slot.EPILOGUE, name + " = " + test + " ? " + end + " : " + start + ";");
        }
    }

    private static boolean isWiderThanInt(CType type) {
        return Constants.sizeOf(type).orElse(0) > Integer.BYTES;
    }

    /**
     * OpenMP divides the span by the step even if the test fails at once. The step may then be zero or negative, and the
     * span overflows if the ends are a minimum and a maximum of nothing. A bound that the index cannot hold is cut short.
     */
    private boolean mayMiscountWhenEmpty() {
        boolean cut = form.bound().type() instanceof CType.Int bound
                && isWiderThanInt(bound)
                && !isWiderThanInt(form.index().type())
                && (bound.signed() || !form.ascends())
                && Constants.fold(form.bound()).isEmpty();
        return cut
                || form.step().isEmpty()
                || (form.start().filter(Expression::isLvalue).isPresent()
                        && Constants.fold(form.bound()).isEmpty());
    }

    /** Each thread evaluates the start for itself, when others may have changed what it reads. */
    private String hoistStart() {
        LoopCode loop = draft.loop();
        String name = form.index().name();
        String first = draft.fresh("first_" + name);
        if (has(Edit.Kind.LOOP_FORM)) {
            draft.add(Slot.PRELUDE, Numbered.firstClause(loop));
            draft.add(
                    Slot.PRELUDE,
                    loop.scope()
                                    .declare(
                                            Optional.of(form.index()),
                                            name,
                                            form.index().type(),
                                            first) + " = " + name + ";");
        } else {
            Expression start = form.start().orElseThrow();
            boolean inHeader = form.loop().range().contains(form.index().token());
            draft.add(
                    Slot.PRELUDE,
                    loop.scope()
                                    .declare(
                                            Optional.of(form.index()),
                                            inHeader ? loop.operand(start) : name,
                                            form.index().type(),
                                            first)
                            + " = " + loop.written(start) + ";");
            draft.edit(loop.excerpt(start).replace(first));
        }
        return first;
    }
}
