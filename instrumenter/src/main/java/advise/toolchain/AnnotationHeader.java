package advise.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** {@code advise.h}, which every compiler that we start can find. */
public final class AnnotationHeader {
    public static final String NAME = "advise.h";

    private AnnotationHeader() {}

    public static String text() {
        try (InputStream in = requireNonNull(AnnotationHeader.class.getResourceAsStream(NAME))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * A copy in the user's project is found first. An option in place of these variables would draw a warning from
     * commands that preprocess nothing.
     */
    public static Shell findableIn(Shell shell) throws IOException {
        String folder = String.valueOf(Cache.of(shell).text(NAME, text()).getParent());
        Shell result = shell;
        for (String variable : List.of("C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")) {
            result = result.with(
                    variable, shell.variable(variable).map(path -> path + ":").orElse("") + folder);
        }
        return result;
    }
}
