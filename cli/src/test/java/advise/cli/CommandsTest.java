package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Help, completion and clean. */
class CommandsTest extends ProjectTest {
    @Test
    void everyCommandExplainsItselfInEightyColumns() throws IOException {
        String overview = work.advise("help").quiet().out();
        for (Command command : Commands.ALL) {
            String name = command.manual().name();
            String help = work.advise(name, "--help").quiet().out();
            assertThat(overview).contains("\n  " + name + " ");
            assertThat(help).startsWith("Usage: advise " + name).containsPattern("Examples?:\n.*advise " + name);
            assertThat((overview + help).lines())
                    .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(80));
            assertThat(work.advise("help", name).out()).isEqualTo(help);
        }
    }

    @Test
    void bashCompletesCommandsOptionsAndChoices() throws IOException {
        Tools.require("bash");
        work.write("completion", work.advise("completion").quiet().out());
        assertThat(completions("advise rep")).isEqualTo("report");
        assertThat(completions("advise run a.c --fo")).isEqualTo("--focus");
        assertThat(completions("advise report --format = j")).isEqualTo("json");
        assertThat(completions("advise run a.c -- --fo")).isEmpty();
    }

    @Test
    void cleanDeletesOnlyOldRunsAndNothingOfTheUsers() throws IOException {
        assertThat(work.advise("clean").quiet().out()).contains("no runs");
        work.advise("run", "main.c", "mix.c").quiet();
        work.write("mix.c", work.read("mix.c") + "/* edited */\n");
        work.advise("run", "main.c", "mix.c").quiet();
        work.write(".advise/units/notes.unit", "mine");

        assertThat(work.advise("clean", "-n").quiet().out()).contains("would delete 1 of 2 runs");
        assertThat(work.advise("clean").quiet().out()).contains("deleted 1 of 2 runs");
        assertThat(work.path(".advise/units").toFile().list()).hasSize(3);
        assertThat(work.report().get("runs")).hasSize(1);

        work.write(".advise/runs/marathon.run", "mine");
        assertThat(work.advise("clean", "--all").quiet().out()).contains("deleted 1 of 1 runs");
        assertThat(work.path(".advise/runs").toFile().list()).containsExactly("marathon.run");
        assertThat(work.path(".advise/units").toFile().list()).containsExactly("notes.unit");
    }

    private String completions(String words) throws IOException {
        String script =
                ". ./completion; COMP_WORDS=(%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _advise; echo ${COMPREPLY[*]}";
        return work.run("bash", "-c", script.formatted(words)).quiet().out().strip();
    }
}
