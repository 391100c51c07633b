package advise.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Makes a version of the program. */
interface Builder {
    /**
     * Returns the files that were made, by the place that each would have among the user's.
     *
     * @param changed the text of the sources that differ from the user's
     * @throws Refusal if the build fails
     */
    Map<Path, Path> build(Map<Path, byte[]> changed, Flavour flavour) throws IOException;
}
