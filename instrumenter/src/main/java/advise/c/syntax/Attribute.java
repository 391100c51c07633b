package advise.c.syntax;

/**
 * One attribute inside {@code __attribute__((...))} or {@code [[...]]}. Both forms allow empty list entries, so blanking
 * the tokens of {@code range} leaves valid code without the attribute.
 *
 * @param range the name with its namespace and its arguments
 * @param name the name without namespace and underscores: {@code pure} for {@code gnu::__pure__}
 * @param arguments the tokens between its parentheses; {@code last < first} when there are none
 * @param specifier the whole specifier, which other attributes may share
 */
public record Attribute(TokenRange range, String name, TokenRange arguments, TokenRange specifier) implements Node {}
