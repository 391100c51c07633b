package advise.profile;

import advise.model.Refusal;
import java.nio.file.Path;

/** The refusals of stored files that cannot be used. A report is never made from the rest unasked. */
final class Damage {
    private Damage() {}

    static Refusal ofRun(Path file, String what) {
        return new Refusal(file + " is damaged (" + what + "); delete it to report on the other runs");
    }

    static Refusal ofUnit(Path file, String what) {
        return new Refusal(file + " is " + what + "; delete any copy and run the program again to restore it");
    }
}
