package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Uses the HTML report as a person would. No test may leave a message in the console or cause a request. */
class ExplorerTest {
    private static Browser browser;
    private static Steps steps;
    private static Path page;

    @BeforeAll
    static void start(@TempDir Path root) throws IOException {
        browser = new Browser();
        steps = Steps.traced(root);
        steps.work().advise("report", "--format", "html", "-o", "report.html").quiet();
        page = steps.work().path("report.html");
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void staysQuiet() throws IOException {
        browser.assertQuiet();
    }

    @Test
    void aClickOnAHotspotShowsItsSourceAndArrows() {
        browser.open(page, "");
        browser.find("#bars [data-id='" + steps.place("diagonals") + "']").click();
        awaitSelected(steps.place("diagonals"));
        assertThat(browser.find(".line[data-line='38'] code").getText()).contains("grid[i][j] = grid[i - 1][j + 1]");
        assertThat(browser.find(".line[data-line='38'] .heat").getText()).endsWith("%");
        assertThat(browser.texts(".arrows .blocking title"))
                .containsExactly("Line 38 to line 38 of a later iteration: RAW grid");
        assertThat(browser.find(".arrows .blocking .shaft").getRect().getY())
                .isBetween(top(".line[data-line='38']"), top(".line[data-line='39']"));
        browser.find("#show-blocking").click();
        assertThat(browser.texts(".arrows .blocking")).isEmpty();
    }

    @Test
    void aLinkOpensItsFindingAndABlockerLeadsIntoTheCallee() {
        browser.open(page, "#" + steps.place("callee"));
        assertThat(browser.find(".blocker").getText()).containsSubsequence("total", "visit", "record");
        browser.find(".blocker dd > .link").click();
        assertThat(browser.find(".line.target").getText()).contains("total = total / 2 + value");
        browser.find("#rows [aria-current=true]").click();
        assertThat(browser.find(".line[data-kind]").getText()).contains("// callee");
        browser.find("#changes a").click();
        browser.find("#rows [aria-current=true] .planned");
        browser.back();
        awaitSelected(steps.place("callee"));
    }

    @Test
    void thePlanTheStagesAndTheGraphAreDrawn() {
        browser.open(page, "#" + steps.place("stages"));
        assertThat(browser.texts("#chart circle")).hasSize(7);
        assertThat(browser.texts(".stage small")).containsSubsequence("parallel", "in order");
        browser.find("#views [value=graph]").click();
        assertThat(browser.texts("#graph .unit")).anyMatch(unit -> unit.contains("work(…)"));
        assertThat(browser.texts("#graph .arrow")).contains("RAW y");
        browser.find("#graph .unit").click();
        assertThat(browser.find(".line.target").getText()).contains("// stages");
    }

    @Test
    void theTableSortsAndFilters() {
        browser.open(page, "#" + steps.place("tiny"));
        browser.find("#columns [value=place]").click();
        assertThat(browser.texts("#rows .name")).startsWith("work:12", "fill:16");
        browser.find("#columns [value=place]").click();
        assertThat(browser.texts("#rows .name")).endsWith("fill:16", "work:12");
        browser.find("#filter").sendKeys("not-run");
        assertThat(browser.texts("#rows .name")).containsExactly("never:20");
    }

    @Test
    void keysMoveFilterZoomAndChangeTheTheme() {
        browser.open(page, "#" + steps.place("tiny"));
        browser.user().sendKeys("/", "fill", Keys.ARROW_DOWN, Keys.ENTER).perform();
        awaitSelected(steps.place("hot"));
        assertThat(browser.address()).endsWith("#" + steps.place("hot"));
        assertThat(browser.texts(".mark.insert")).containsExactly("    #pragma omp parallel for");
        String paper = browser.find("body").getCssValue("background-color");
        browser.user().sendKeys("z", "t").perform();
        assertThat(browser.texts("#bars a")).containsExactly("loop 16 in fill");
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(paper);
        browser.find("#zoom-out").click();
        browser.user()
                .doubleClick(browser.find("#bars [data-id='" + steps.place("rounds") + "']"))
                .perform();
        assertThat(browser.texts("#bars a")).containsExactly("loop 55 in main", "fill", "loop 16 in fill");
        browser.user().sendKeys("3", "j").perform();
        awaitSelected("function:steps.c:15");
    }

    @Test
    void killsAndCriticalDependencesStandAtTheirLines(@TempDir Path root) throws IOException {
        Workspace work = new Workspace(root).copy(Path.of("src/test/resources/cases/kill-block-compressor.c"));
        work.advise("run", "kill-block-compressor.c").quiet();
        work.advise("report", "--format", "html", "-o", "report.html").quiet();
        browser.open(work.path("report.html"), "#kill-block-compressor.c:44");
        assertThat(browser.find(".mark.insert:has(+ [data-line='45'])").getText())
                .contains("ADVISE_KILL(block);");
        assertThat(browser.find("[data-line='45'] + .mark.critical").getText()).contains("block");
        ReportSchema.check(work.report());
    }

    @Test
    void theUsersTextStaysText(@TempDir Path root) throws IOException {
        Workspace work = HostileTextTest.traced(root);
        work.advise("report", "--format", "html", "-o", "report.html").quiet();
        browser.open(work.path("report.html"), "");
        browser.find("#rows tr:last-child").click();
        browser.find("#rows tr:last-child[aria-current=true]");
        assertThat(browser.texts("#file")).containsExactly(HostileTextTest.SHOWN_FILE);
        assertThat(String.join("\n", browser.texts(".line code"))).contains(HostileTextTest.SHOWN_TEXTS);
        assertThat(browser.texts("#program")).isEqualTo(List.of("prog </script><img src=x>"));
        assertThat(browser.texts("img, b.injected")).isEmpty();
    }

    private static void awaitSelected(String id) {
        browser.find("#rows [aria-current=true][data-id='" + id + "']");
    }

    private static int top(String selector) {
        return browser.find(selector).getRect().getY();
    }
}
