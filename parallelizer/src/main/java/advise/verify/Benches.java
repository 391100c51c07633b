package advise.verify;

import advise.model.Refusal;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.profile.Run;
import advise.source.Project;
import advise.source.SourceText;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Sets up a {@link Bench}: picks the recorded run, copies what it needs, and chooses how to build. */
final class Benches {
    private Benches() {}

    static Bench prepare(Context context, List<Change> changes, Settings settings, Shell shell, Scratch scratch)
            throws IOException {
        Project project = context.project();
        Run run = newestRun(context, changes);
        Invocation invocation = Invocation.of(run, settings, shell);
        List<Path> sources = project.files().stream().map(SourceText::path).toList();
        var inventory = new Inventory(scratch.resolve(""));
        invocation.list(inventory, shell);
        for (Path path : settings.copied()) {
            inventory.add(path);
        }
        if (settings.build().isPresent()) {
            inventory.add(shell.directory());
        }
        var stage = new Stage(new Mirror(scratch.resolve("stage")), inventory.paths(), scratch.resolve("written"));
        Builder builder = settings.build().isPresent()
                ? new UserBuild(settings.build().get(), sources, stage, shell, scratch)
                : new RecordedBuild(project.program(), run, invocation.program(), shell, scratch);
        return new Bench(project, builder, new Runner(invocation, settings, stage, shell, scratch), settings);
    }

    /** A profile may hold several programs. Of the runs whose program has the most changes, the newest. */
    private static Run newestRun(Context context, List<Change> changes) {
        Run run = context.profile().runs().stream()
                .reduce((older, newer) -> missed(older, changes, context).size()
                                < missed(newer, changes, context).size()
                        ? older
                        : newer)
                .orElseThrow();
        List<Change> missed = missed(run, changes, context);
        if (!missed.isEmpty()) {
            throw new Refusal(missed.get(0).candidate().title() + " is in another program than "
                    + run.command().get(0) + "; name the regions of one program at a time");
        }
        return run;
    }

    private static List<Change> missed(Run run, List<Change> changes, Context context) {
        return changes.stream()
                .filter(change -> Collections.disjoint(
                        run.units(),
                        context.project()
                                .unitsWith(change.candidate().location().file())))
                .toList();
    }
}
