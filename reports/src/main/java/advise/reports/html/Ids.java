package advise.reports.html;

import advise.findings.Location;
import advise.reports.wording.Words;
import java.util.HashMap;
import java.util.Map;

/** The names by which the page's address refers to entries. They rest on places, so links outlive a new report. */
final class Ids {
    private final Map<String, Integer> taken = new HashMap<>();

    static String ofRegion(boolean loop, Location location) {
        return (loop ? "" : "function:") + Words.place(location);
    }

    static String ofTasks(Location start) {
        return "tasks:" + Words.place(start);
    }

    /** Entries that start on one line are numbered; a link by place goes to the first. */
    String unique(String id) {
        int count = taken.merge(id, 1, Integer::sum);
        return count == 1 ? id : id + "~" + count;
    }
}
