package advise.profile;

/** A site together with one object that it touched. */
public record Access(Ref site, Data data) {}
