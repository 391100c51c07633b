package advise.runtime;

import advise.model.Annotations;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Linkage;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import advise.model.SourceFile;
import advise.model.Statement;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Random functions of loops, calls, jumps and accesses of mixed sizes, with the model that describes them. */
final class RandomProgram {
    private static final Place PLACE = new Place(0, 1, 1);
    private static final int[] SIZES = {1, 2, 4, 4, 4, 8, 8, 8, 3, 12, 16};

    sealed interface Node {}

    /** Touches {@code offset + stride * iteration} of the loop {@code level} steps up, or a random element. */
    record Touch(int site, boolean write, int size, int offset, int stride, int level, boolean random, int percent)
            implements Node {
        Touch by(int other, boolean writes) {
            return new Touch(other, writes, size, offset, stride, level, random, percent);
        }
    }

    /** A read and a write of the same bytes. */
    record Update(Touch read, Touch write) implements Node {}

    record Loop(int region, boolean testsFirst, int trips, List<Node> test, List<Node> body) implements Node {}

    record Invoke(int call, int function, int percent) implements Node {}

    /** A break, a return or a longjmp, by how many regions it leaves. */
    record Leave(int regions, int percent) implements Node {}

    record Declare(int variable, int offset, int size) implements Node {}

    /** Allocates the heap block if there is none, else frees or moves it. */
    record Heap(int call, int freeSite) implements Node {}

    record Function(int region, List<Node> body) {}

    final List<Function> functions = new ArrayList<>();
    final List<Region> regions = new ArrayList<>();
    final List<Statement> statements = new ArrayList<>();
    final List<Site> sites = new ArrayList<>();
    final List<Call> calls = new ArrayList<>();
    final List<Variable> variables = new ArrayList<>();
    final int span;
    /** Whether most loops walk arrays element by element, as numeric code does. */
    final boolean regular;

    /** Read-only loops within others, whose instances mostly have one length and go on where the last one ended. */
    final Set<Integer> tiles = new HashSet<>();

    private final Set<Integer> open = new HashSet<>();
    private final Set<Integer> withLoops = new HashSet<>();
    private final Set<Integer> readOnly = new HashSet<>();
    private final Set<Integer> loud = new HashSet<>();
    private final Random random;
    private final int functionCount;
    private final boolean recursive;
    private final int uniformSize;
    private final int writePercent;

    RandomProgram(Random random) {
        this.random = random;
        functionCount = 1 + random.nextInt(4);
        recursive = random.nextBoolean();
        regular = random.nextBoolean();
        uniformSize = random.nextInt(regular ? 5 : 2) == 0 ? 0 : 1 << random.nextInt(4);
        writePercent = 10 + random.nextInt(50);
        span = 16 << random.nextInt(6);
        for (int i = 0; i < functionCount; i++) {
            int region = regions.size();
            regions.add(new Region.Function(i == 0 ? "main" : "f" + i, PLACE, PLACE, true, List.of(), List.of()));
            if (i > 0 && random.nextInt(3) == 0) {
                readOnly.add(region);
            }
            functions.add(new Function(region, nodes(region, region, 0)));
        }
        for (int round = 0; round <= functionCount; round++) {
            functions.forEach(function -> isLoud(function.region(), function.body()));
        }
    }

    private boolean isLoud(int region, List<Node> nodes) {
        for (Node node : nodes) {
            if (isLoud(node)) {
                loud.add(region);
            }
        }
        return loud.contains(region);
    }

    private boolean isLoud(Node node) {
        if (node instanceof Loop loop) {
            isLoud(loop.region(), loop.test());
            return isLoud(loop.region(), loop.body());
        } else if (node instanceof Invoke call) {
            return loud.contains(functions.get(call.function()).region());
        }
        return node instanceof Touch touch ? touch.write() : !(node instanceof Leave);
    }

    private List<Node> nodes(int function, int region, int depth) {
        List<Node> nodes = new ArrayList<>();
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            nodes.add(node(function, region, depth));
        }
        return nodes;
    }

    private Node node(int function, int region, int depth) {
        int choice = random.nextInt(100);
        int firstCallee = recursive ? 0 : functions.size() + 1;
        if (choice < 30 - 7 * depth) {
            return loop(function, region, depth);
        } else if (choice >= 30 && choice < 44 && firstCallee < functionCount) {
            for (int around = region; around != Unit.NONE; around = parent(around)) {
                open.add(around);
            }
            return new Invoke(call(region), firstCallee + random.nextInt(functionCount - firstCallee), percent());
        } else if (choice >= 44 && choice < 47) {
            return new Leave(1 + random.nextInt(4), 15);
        } else if (regular && choice >= 63 && choice < 68) {
            return tiledReads(function, region);
        } else if (readOnly.contains(region)) {
            return touch(region);
        } else if (choice >= 47 && choice < 50) {
            variables.add(
                    new Variable("v", PLACE, Type.ARRAY, Variable.Storage.LOCAL, region, true, true, false, false));
            return random.nextInt(12) == 0
                    ? new Declare(variables.size() - 1, -4200, 4300)
                    : new Declare(variables.size() - 1, random.nextInt(span), 1 + random.nextInt(20));
        } else if (choice >= 50 && choice < 53) {
            return new Heap(call(region), site(region, Site.Kind.FREE));
        } else if (choice >= 53 && choice < 63) {
            return update(touch(region), region);
        } else if (choice >= 68 && choice < 71) {
            return histogram(function, region);
        }
        return touch(region);
    }

    private Update update(Touch place, int region) {
        return new Update(place.by(site(region, Site.Kind.READ), false), place.by(site(region, Site.Kind.WRITE), true));
    }

    private Loop histogram(int function, int parent) {
        int region = addLoop(function, parent);
        int size = Math.max(uniformSize, 1);
        Touch place = new Touch(0, false, size, size * random.nextInt(9), 0, 0, true, 100);
        return new Loop(region, true, 40, List.of(), List.of(update(place, region)));
    }

    private Loop tiledReads(int function, int parent) {
        int outer = addLoop(function, parent);
        int inner = addLoop(function, outer);
        readOnly.add(inner);
        tiles.add(inner);
        List<Node> reads = random.nextBoolean() ? List.of(touch(inner)) : List.of(touch(inner), touch(inner));
        return new Loop(outer, true, 12, List.of(), List.of(new Loop(inner, true, 5, List.of(), reads)));
    }

    private int addLoop(int function, int parent) {
        regions.add(new Region.Loop(Region.Form.FOR, PLACE, PLACE, function, parent, 0, 0, List.of(), List.of()));
        withLoops.add(parent);
        return regions.size() - 1;
    }

    private Loop loop(int function, int parent, int depth) {
        int region = addLoop(function, parent);
        if (readOnly.contains(parent) || random.nextInt(8) == 0) {
            readOnly.add(region);
        }
        List<Node> test = random.nextInt(5) == 0 ? List.of(touch(region)) : List.of();
        int trips = random.nextInt(regular ? 2 : 4) == 0 ? 14 + 30 * random.nextInt(2) : 5;
        return new Loop(region, random.nextInt(4) > 0, trips, test, nodes(function, region, depth + 1));
    }

    private Touch touch(int region) {
        boolean write = !readOnly.contains(region) && random.nextInt(100) < writePercent;
        int size = uniformSize > 0 ? uniformSize : SIZES[random.nextInt(SIZES.length)];
        int offset = random.nextInt(span);
        boolean plain = regular && random.nextInt(6) > 0;
        return new Touch(
                site(region, write ? Site.Kind.WRITE : Site.Kind.READ),
                write,
                size,
                uniformSize == 0 && random.nextInt(8) == 0 ? offset : offset / size * size,
                size
                        * (plain
                                ? (random.nextInt(6) == 0 ? 0 : tiles.contains(region) ? 1 : region % 3 - 1)
                                : random.nextInt(5) - 2),
                plain ? 0 : random.nextInt(3),
                !plain && random.nextInt(4) == 0,
                plain ? 100 : percent());
    }

    private int percent() {
        return random.nextInt(3) == 0 ? 5 + random.nextInt(70) : 100;
    }

    private int statement(int region) {
        statements.add(new Statement(PLACE, PLACE, region));
        return statements.size() - 1;
    }

    private int site(int region, Site.Kind kind) {
        sites.add(new Site(kind, "m", PLACE, statement(region), Unit.NONE, Site.Shape.INDIRECT, false));
        return sites.size() - 1;
    }

    private int call(int region) {
        calls.add(new Call(new Callee(Callee.Kind.TRACED, "f", 0), PLACE, statement(region)));
        return calls.size() - 1;
    }

    int regionOf(int site) {
        return statements.get(sites.get(site).statement()).region();
    }

    int parent(int region) {
        return regions.get(region) instanceof Region.Loop loop ? loop.parent() : Unit.NONE;
    }

    /** As advise_trace.h numbers them: open, closed or leaf, and perhaps quiet. */
    int shape(int region) {
        int shape = open.contains(region) ? 0 : parent(region) == Unit.NONE || withLoops.contains(region) ? 1 : 2;
        return loud.contains(region) ? shape : shape + 4;
    }

    boolean isQuiet(int region) {
        return !loud.contains(region);
    }

    Unit unit() {
        return new Unit(
                new Compilation("random.c", "/", List.of()),
                List.of(new SourceFile("/random.c", "")),
                variables,
                regions,
                statements,
                sites,
                calls,
                List.of(),
                List.of(),
                List.of(),
                Linkage.NONE,
                Annotations.NONE);
    }
}
