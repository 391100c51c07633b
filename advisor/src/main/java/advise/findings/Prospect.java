package advise.findings;

import java.util.Optional;

/** What threads can do for a loop. The gain is that of its verdict; a loop that stays sequential has none. */
public record Prospect(
        Optional<Gain> gain,
        Optional<Pipeline> pipeline,
        Optional<Doacross> doacross,
        Optional<Speculation> speculation) {
    public static final Prospect NONE = new Prospect(Optional.empty(), Optional.empty(), Optional.empty());

    public Prospect(Optional<Gain> gain, Optional<Pipeline> pipeline, Optional<Doacross> doacross) {
        this(gain, pipeline, doacross, Optional.empty());
    }

    /** The speculation, if it pays and gains more than the verdict does. */
    public Optional<Speculation> betterSpeculation() {
        return speculation.filter(found -> found.gain().pays()
                && found.gain().speedup() > gain.map(Gain::speedup).orElse(0.0));
    }

    public Prospect with(Optional<Speculation> other) {
        return new Prospect(gain, pipeline, doacross, other);
    }
}
