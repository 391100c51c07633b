package advise.model;

/**
 * A simple statement, a declarator, or the condition or a clause of a compound statement.
 *
 * @param region the innermost region that holds it
 */
public record Statement(Place place, Place end, int region) {}
