package advise.model;

/**
 * A pointer that a call hands to a function with a contract. If that function is not traced, the sites stand for what
 * it may do to the whole object.
 *
 * @param read also stands for the bytes that a write may leave as they were
 * @param write {@link Unit#NONE} if the contract rules writes out
 * @param deep whether the object may hold pointers; the sites then also cover all that these lead to
 */
public record Loan(int argument, int read, int write, boolean deep) {}
