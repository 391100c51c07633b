package advise.c.annotation;

import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;

import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The annotations on the functions of one file. Those of all declarations of a function add up. */
public final class Contracts {
    private static final Map<String, Annotation.Kind> KINDS = Stream.of(Annotation.Kind.values())
            .collect(Collectors.toMap(kind -> kind.macro().toLowerCase(Locale.ROOT), kind -> kind));

    private final Tokens tokens;
    private final List<Attribute> attributes;
    private final Map<Symbol.Function, List<Written>> byFunction = new LinkedHashMap<>();
    private final List<Fault> faults = new ArrayList<>();
    private final TreeMap<Integer, ParameterPositions> declarators = new TreeMap<>();

    public Contracts(TranslationUnit syntax) {
        tokens = syntax.tokens();
        attributes = tokens.attributes().stream()
                .filter(attribute -> KINDS.containsKey(attribute.name()))
                .toList();
        if (!attributes.isEmpty()) {
            syntax.declarations().forEach(this::addDeclarators);
            for (FunctionDefinition function : syntax.functions()) {
                declarators.put(function.first(), new ParameterPositions(tokens, function.symbol(), function));
                function.body().items().forEach(this::addDeclarators);
            }
            attributes.forEach(this::add);
        }
    }

    public Map<Symbol.Function, List<Written>> byFunction() {
        return Collections.unmodifiableMap(byFunction);
    }

    public List<Fault> faults() {
        return List.copyOf(faults);
    }

    /** What the compiler must not see: it takes no attribute after the declarator of a definition. */
    public Stream<TokenRange> ranges() {
        return attributes.stream().map(Attribute::specifier);
    }

    private void addDeclarators(Statement statement) {
        if (statement instanceof Statement.Declaration declaration) {
            for (Statement.Declarator declarator : declaration.declarators()) {
                if (declarator.symbol() instanceof Symbol.Function function) {
                    declarators.put(declarator.first(), new ParameterPositions(tokens, function, declarator));
                }
            }
        }
    }

    private void add(Attribute attribute) {
        Annotation.Kind kind = requireNonNull(KINDS.get(attribute.name()));
        int token = attribute.specifier().first();
        if (kind.isOnParameter()) {
            addToParameter(kind, token);
            return;
        }
        declarators.values().stream()
                .filter(declarator -> declarator.function().attributes().contains(attribute))
                .findFirst()
                .ifPresentOrElse(
                        declarator -> addToFunction(kind, attribute, declarator),
                        () -> faults.add(Fault.of(kind, token, "belongs after the declarator of a function")));
    }

    private void addToParameter(Annotation.Kind kind, int token) {
        Optional<ParameterPositions> around = Optional.ofNullable(declarators.floorEntry(token))
                .map(Map.Entry::getValue)
                .filter(found -> token
                        < (found.declarator() instanceof FunctionDefinition definition
                                ? definition.body().first()
                                : found.declarator().last()));
        int position = around.map(found -> found.of(token).orElse(NONE)).orElse(NONE);
        if (position != NONE && isDataPointer(around.orElseThrow().type(position))) {
            accept(around.get(), new Written(kind, token, position, around.get().nameAfter(token)));
        } else {
            faults.add(Fault.of(kind, token, "belongs before the name of a function's parameter that points to data"));
        }
    }

    private void addToFunction(Annotation.Kind kind, Attribute attribute, ParameterPositions declarator) {
        int token = attribute.specifier().first();
        String operand = attribute.arguments().last() < attribute.arguments().first()
                ? ""
                : tokens.spelling(attribute.arguments());
        boolean aliases = kind == Annotation.Kind.RETALIAS;
        int argument = aliases && operand.matches("\\d{1,4}") ? Integer.parseInt(operand) : NONE;
        if ((aliases || kind == Annotation.Kind.CONSTRUCTOR)
                && !isDataPointer(Optional.of(declarator.function().type().result()))) {
            faults.add(Fault.of(kind, token, "needs a function that returns a pointer to data"));
        } else if (aliases && !isDataPointer(declarator.type(argument))) {
            faults.add(Fault.of(kind, token, "needs the number of a pointer parameter, counted from 0"));
        } else if (kind == Annotation.Kind.CONSTRUCTOR && !isDestructor(operand)) {
            faults.add(Fault.of(kind, token, "needs the name of a declared function that takes one pointer"));
        } else {
            accept(declarator, new Written(kind, token, argument, Tokens.readable(operand)));
        }
    }

    private boolean isDestructor(String name) {
        return name.equals("free")
                || declarators.values().stream()
                        .filter(declarator -> declarator.function().name().equals(name))
                        .anyMatch(declarator -> !declarator.function().type().prototyped()
                                || (isDataPointer(declarator.type(0))
                                        && declarator.type(1).isEmpty()));
    }

    private void accept(ParameterPositions declarator, Written annotation) {
        byFunction
                .computeIfAbsent(declarator.function(), key -> new ArrayList<>())
                .add(annotation);
    }

    private static boolean isDataPointer(Optional<CType> type) {
        return type.map(CType::decayed).orElse(null) instanceof CType.Pointer pointer
                && !(pointer.target() instanceof CType.Function);
    }
}
