package advise.advisor;

import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Annotations;
import advise.model.Compilation;
import advise.model.Linkage;
import advise.model.Place;
import advise.model.SourceFile;
import advise.model.Unit;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
    @ParameterizedTest
    @CsvSource({
        "/p/app, /p/app, /p/app/src/a.c, src/a.c",
        "/p/app/lib, /p/app/libc, /p/app/lib/a.c, lib/a.c",
        "/p/app, /p/app, /p/apple/a.c, /p/apple/a.c",
        "/p/build, /p/build, /p/a.c, /p/a.c",
        "/p, /q, /p/a.c, /p/a.c",
        "/, /, /a.c, /a.c"
    })
    void pathsAreRelativeToWhereAllUnitsWereCompiled(String one, String other, String path, String shown) {
        assertThat(new Sources(List.of(unit(one, ""), unit(other, ""))).shown(path))
                .isEqualTo(shown);
    }

    @Test
    void columnsCountCharactersInAnyLineEnding() {
        Unit unit = unit(
                "/p", new String("x\r\n/* é */ for".getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
        var sources = new Sources(List.of(unit));
        assertThat(sources.textAt(unit, new Place(0, 2, 9))).contains("for");
        assertThat(sources.textAt(unit, new Place(0, 500, 1))).isEmpty();
    }

    private static Unit unit(String directory, String text) {
        return new Unit(
                new Compilation("a.c", directory, List.of()),
                List.of(new SourceFile("/p/a.c", text)),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Linkage.NONE,
                Annotations.NONE);
    }
}
