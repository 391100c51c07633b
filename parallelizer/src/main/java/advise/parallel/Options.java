package advise.parallel;

/**
 * What the user allows beyond a result that is the same, bit for bit, on every input.
 *
 * @param trustProfile whether the user vouches that what held on the recorded runs holds on all
 * @param reassociate whether floating-point reductions may round differently
 */
public record Options(boolean trustProfile, boolean reassociate) {}
