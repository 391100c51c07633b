package advise.profile;

import advise.model.Unit;
import advise.model.UnitCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The models that runs name, each read once and checked against its name, which is a hash of its content. */
final class UnitStore {
    private static final long LARGEST_FILE = 1L << 30;

    private final Map<String, Unit> units = new HashMap<>();

    /** The unit, from the profile directory that holds the run. */
    Unit get(String identity, RunHeader run) throws IOException {
        Unit unit = units.get(identity);
        if (unit == null) {
            unit = read(run.directory().resolve("units").resolve(identity + ".unit"), identity);
            units.put(identity, unit);
        }
        return unit;
    }

    private static Unit read(Path file, String identity) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw Damage.ofUnit(file, "missing");
        }
        byte[] content = Files.size(file) > LARGEST_FILE ? new byte[0] : Files.readAllBytes(file);
        if (!UnitCodec.identity(content).equals(identity)) {
            throw Damage.ofUnit(file, "damaged");
        }
        return UnitCodec.decode(content);
    }
}
