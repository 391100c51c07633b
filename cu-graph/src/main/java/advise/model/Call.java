package advise.model;

/** A call in the source, or code that the model cannot see into and treats as one. */
public record Call(Callee callee, Place place, int statement) {}
