package advise.findings;

/**
 * The predicted effect of running some code in parallel.
 *
 * @param share of the program's time that the code takes now
 * @param speedup of that code; below 1 if threads cost more than they bring
 */
public record Gain(double share, double speedup) {
    /** Less than this is within the error of the estimate. */
    private static final double LEAST_SPEEDUP = 1.15;

    /** The fraction of the program's time that is saved. */
    public double saving() {
        return share - share / speedup;
    }

    public double programSpeedup() {
        return 1 / (1 - saving());
    }

    public boolean pays() {
        return speedup >= LEAST_SPEEDUP;
    }

    /** The gain for both, which must not overlap. */
    public Gain plus(Gain other) {
        double time = share / speedup + other.share / other.speedup;
        return time == 0 ? this : new Gain(Math.min(1, share + other.share), (share + other.share) / time);
    }
}
