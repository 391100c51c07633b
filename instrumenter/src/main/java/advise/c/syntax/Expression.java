package advise.c.syntax;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A typed expression. An {@code __extension__} in front of it is outside its range. */
public sealed interface Expression extends Initializer {
    /** Its type before arrays and functions decay, with the qualifiers of an lvalue. */
    CType type();

    /** Whether it designates an object. A function designator does not. */
    default boolean isLvalue() {
        return false;
    }

    /**
     * The expressions directly inside it that may be evaluated, in the order written. The body of a statement
     * expression is not among them, and neither is the operand of most {@code sizeof}s. All arguments of a call are,
     * even for a builtin that does not evaluate them.
     */
    default List<Expression> operands() {
        return List.of();
    }

    /** This expression without the parentheses and compile-time selections around it. */
    default Expression unwrapped() {
        return this;
    }

    @Override
    default List<Expression> expressions() {
        return List.of(this);
    }

    private static List<Expression> concat(List<Expression> front, List<Expression> back) {
        return Stream.concat(front.stream(), back.stream()).toList();
    }

    enum UnaryOperator {
        PLUS,
        MINUS,
        COMPLEMENT,
        NOT
    }

    /** A variable, a function or an enumerator. */
    record Name(TokenRange range, CType type, Symbol symbol) implements Expression {
        @Override
        public boolean isLvalue() {
            return symbol instanceof Symbol.Variable;
        }
    }

    /**
     * A number, a character, {@code true}, {@code false} or {@code nullptr}.
     *
     * @param value that of an integer
     */
    record Literal(TokenRange range, CType type, OptionalLong value) implements Expression {}

    /**
     * Adjacent string literals, or {@code __func__} and its kin.
     *
     * @param value the elements without the final zero: a char for each byte of a narrow string
     */
    record StringLiteral(TokenRange range, CType type, String value) implements Expression {
        @Override
        public boolean isLvalue() {
            return true;
        }
    }

    /** An expression that is its {@code inner} one in type, value and value category. */
    sealed interface Wrapper extends Expression {
        Expression inner();

        @Override
        default boolean isLvalue() {
            return inner().isLvalue();
        }

        @Override
        default List<Expression> operands() {
            return List.of(inner());
        }

        @Override
        default Expression unwrapped() {
            return inner().unwrapped();
        }
    }

    record Parenthesized(TokenRange range, CType type, Expression inner) implements Wrapper {}

    /**
     * {@code _Generic} or {@code __builtin_choose_expr}. Only {@code inner}, the chosen one of {@code arms}, is
     * evaluated. The choice may be {@code guessed}, since the traced function compiles only if it is right.
     */
    record Selection(
            TokenRange range, CType type, Expression control, List<Expression> arms, Expression inner, boolean guessed)
            implements Wrapper {}

    /** An expression with one evaluated operand. */
    sealed interface OnOperand extends Expression {
        Expression operand();

        @Override
        default List<Expression> operands() {
            return List.of(operand());
        }
    }

    record Unary(TokenRange range, CType type, UnaryOperator operator, Expression operand) implements OnOperand {}

    record AddressOf(TokenRange range, CType type, Expression operand) implements OnOperand {}

    record Dereference(TokenRange range, CType type, Expression operand) implements OnOperand {
        @Override
        public boolean isLvalue() {
            return !(type instanceof CType.Function || type instanceof CType.VoidType);
        }
    }

    /** {@code ++} when {@code increment} is true, and otherwise {@code --}. */
    record IncDec(TokenRange range, CType type, boolean increment, boolean prefix, Expression operand)
            implements OnOperand {}

    /** {@code __real__} or {@code __imag__}. The operand need not be complex. */
    record ComplexPart(TokenRange range, CType type, boolean imaginary, Expression operand) implements OnOperand {
        @Override
        public boolean isLvalue() {
            return operand.isLvalue() && (!imaginary || operand.type() instanceof CType.Complex);
        }
    }

    /**
     * {@code operand.name} or {@code operand->name}.
     *
     * @param path the anonymous members that lead to the named one, and then that one
     */
    record Member(TokenRange range, CType type, Expression operand, boolean arrow, List<Aggregate.Field> path)
            implements OnOperand {
        public Aggregate.Field field() {
            return path.get(path.size() - 1);
        }

        @Override
        public boolean isLvalue() {
            return arrow || operand.isLvalue();
        }
    }

    /** {@code __builtin_va_arg}, whose operand is the {@code va_list}. */
    record VaArg(TokenRange range, CType type, Expression operand, TypeName typeName) implements OnOperand {}

    /** An expression with an operand on each side of its operator. */
    sealed interface Infix extends Expression {
        Expression left();

        Expression right();

        @Override
        default List<Expression> operands() {
            return List.of(left(), right());
        }
    }

    /**
     * A binary operation, {@code &&} and {@code ||} included.
     *
     * @param operationType the type it is done in: the result of the usual arithmetic conversions, the promoted left
     *     type of a shift, the pointer type when an operand is a pointer, and {@code int} for a logical operator
     */
    record Binary(
            TokenRange range,
            CType type,
            BinaryOperator operator,
            int operatorToken,
            Expression left,
            Expression right,
            CType operationType)
            implements Infix {}

    /**
     * An assignment.
     *
     * @param operator that of a compound assignment
     * @param operationType as for {@link Binary}; for a simple assignment, its type
     */
    record Assignment(
            TokenRange range,
            CType type,
            Optional<BinaryOperator> operator,
            int operatorToken,
            Expression left,
            Expression right,
            CType operationType)
            implements Infix {}

    record Comma(TokenRange range, CType type, Expression left, Expression right) implements Infix {}

    /** {@code ?:}; {@code then} is empty for GNU C's {@code a ?: b}. */
    record Conditional(
            TokenRange range, CType type, Expression condition, Optional<Expression> then, Expression otherwise)
            implements Expression {
        @Override
        public List<Expression> operands() {
            return then.map(arm -> List.of(condition, arm, otherwise)).orElseGet(() -> List.of(condition, otherwise));
        }
    }

    /** A cast, or a builtin that converts like one, such as {@code __builtin_convertvector}. */
    record Cast(TokenRange range, CType type, TypeName typeName, Expression operand) implements Expression {
        @Override
        public List<Expression> operands() {
            return concat(typeName.sizes(), List.of(operand));
        }
    }

    /** A call; {@code open} is the token of its opening parenthesis. */
    record Call(TokenRange range, CType type, Expression callee, int open, List<Expression> arguments)
            implements Expression {
        /** The function that it names, also as {@code (f)}, {@code (*f)} or {@code (&f)}. */
        public Optional<Symbol.Function> function() {
            Expression named = callee.unwrapped();
            while (named instanceof Dereference || named instanceof AddressOf) {
                named = ((OnOperand) named).operand().unwrapped();
            }
            return named instanceof Name name && name.symbol() instanceof Symbol.Function function
                    ? Optional.of(function)
                    : Optional.empty();
        }

        @Override
        public List<Expression> operands() {
            return concat(List.of(callee), arguments);
        }
    }

    /** {@code base[index]}; {@code base} is the array, pointer or vector even when written as {@code 2[a]}. */
    record Subscript(TokenRange range, CType type, Expression base, Expression index) implements Expression {
        @Override
        public boolean isLvalue() {
            return !(base.type() instanceof CType.Vector) || base.isLvalue();
        }

        @Override
        public List<Expression> operands() {
            return base.first() < index.first() ? List.of(base, index) : List.of(index, base);
        }
    }

    /**
     * {@code sizeof} or {@code _Alignof}.
     *
     * @param measured the type that is written, or that of the operand
     * @param operands empty unless the size is variable; then the operand, which is evaluated but not loaded, or the
     *     lengths in the type name
     */
    record SizeOf(TokenRange range, boolean alignment, CType measured, List<Expression> operands)
            implements Expression {
        @Override
        public CType type() {
            return Types.SIZE;
        }
    }

    /** {@code __builtin_offsetof}; its operands are the subscripts in the member designator. */
    record OffsetOf(TokenRange range, List<Expression> operands) implements Expression {
        @Override
        public CType type() {
            return Types.SIZE;
        }
    }

    /** A constant question about types, such as {@code __builtin_types_compatible_p}, and its answer if known. */
    record TypeQuery(TokenRange range, OptionalLong value) implements Expression {
        @Override
        public CType type() {
            return Types.INT;
        }
    }

    record CompoundLiteral(TokenRange range, CType type, TypeName typeName, Initializer.Braced initializer)
            implements Expression {
        @Override
        public boolean isLvalue() {
            return true;
        }

        @Override
        public List<Expression> operands() {
            return concat(typeName.sizes(), initializer.expressions());
        }
    }

    /** {@code ({ ... })} with its parentheses. */
    record StatementExpression(TokenRange range, CType type, Statement.Compound body) implements Expression {}

    /** {@code &&label}. */
    record LabelAddress(TokenRange range, Symbol.Label label) implements Expression {
        @Override
        public CType type() {
            return Types.VOID.pointer();
        }
    }
}
