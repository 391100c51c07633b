package advise.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import advise.findings.Location;
import advise.reports.wording.Remark;
import org.junit.jupiter.api.Test;

class PageTest {
    private static final String PRAGMA = "#pragma omp parallel for private(" + "variable, ".repeat(20) + "last)";

    @Test
    void aLongDirectiveIsContinuedAsCDoesIt() {
        var page = new Page(false);
        page.remark(new Remark(Remark.Kind.CODE, PRAGMA));
        assertThat(page.toString().lines()).hasSizeGreaterThan(2).allMatch(line -> line.length() <= Page.WIDTH);
        assertThat(page.toString().replaceAll("\\\\\n *", "").strip()).isEqualTo(PRAGMA);
    }

    @Test
    void aLongPlaceAndACommandStayWhole() {
        String file = "folder/".repeat(15) + "a.c";
        var page = new Page(false);
        page.finding(new Location(file, 7, 1), Style.GOOD, "doall loop");
        page.paragraph("word ".repeat(13) + "`advise explain a.c:7` tells.");
        assertThat(page.toString()).startsWith(file + ":7:\n").contains("\n      `advise explain a.c:7` tells.");
    }

    @Test
    void colourChangesNothingButTheLook() {
        var plain = new Page(false);
        var coloured = new Page(true);
        for (Page page : new Page[] {plain, coloured}) {
            page.finding(new Location("a\033[2J.c", 7, 1), Style.GOOD, "doall loop in " + "name ".repeat(30));
            page.remark(new Remark(Remark.Kind.CODE, PRAGMA));
        }
        assertThat(coloured.toString()).contains("\033[1;32m doall\033[0m");
        assertThat(coloured.toString().replaceAll("\033\\[[\\d;]+m", ""))
                .isEqualTo(plain.toString())
                .doesNotContain("\033");
    }
}
