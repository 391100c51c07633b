package advise.toolchain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;

class QuotingTest {
    @Property(tries = 200, seed = "1")
    void quotedWordsComeBack(@ForAll List<@Chars({'a', 'é', ' ', '\n', '"', '\'', '\\', '$'}) String> words) {
        String text = words.stream().map(Quoting::quote).collect(joining("\r\n"));
        assertThat(Quoting.RESPONSE_FILE.split(text)).isEqualTo(words);
    }

    @Example
    void theShellKeepsMostBackslashesInQuotes() {
        String text = "-DA=\\\"a\\ b\\\" '-DB=\\n' \"-DC=\\t\\\"\" ''";
        assertThat(Quoting.SHELL.split(text)).containsExactly("-DA=\"a b\"", "-DB=\\n", "-DC=\\t\"", "");
        assertThat(Quoting.RESPONSE_FILE.split(text)).containsExactly("-DA=\"a b\"", "-DB=n", "-DC=t\"", "");
    }
}
