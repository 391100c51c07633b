package advise.runtime;

import advise.model.UnitCodec;
import advise.profile.Data;
import advise.profile.Part;
import advise.profile.Ref;
import advise.runtime.RandomProgram.Declare;
import advise.runtime.RandomProgram.Heap;
import advise.runtime.RandomProgram.Invoke;
import advise.runtime.RandomProgram.Leave;
import advise.runtime.RandomProgram.Loop;
import advise.runtime.RandomProgram.Node;
import advise.runtime.RandomProgram.Touch;
import advise.runtime.RandomProgram.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Runs a random program, showing each event to the oracle and writing it down for replay.c. */
final class Execution {
    /** Just below the border of a page, and of a table of the shadow's directory. */
    private static final long ARENA = (7L << 30) - 32;

    private static final long HEAP = (9L << 30) - 48;
    private static final int DEEPEST = 12;
    private static final int TILE = 3;

    final Oracle oracle = new Oracle();
    final StringBuilder events = new StringBuilder();

    private final Random random;
    private final RandomProgram program;
    private final List<Integer> activeCalls = new ArrayList<>();
    private int depth;
    private int fuel = 2500;
    /** While a jump is under way, the regions that it has yet to leave. */
    private int leaving;

    private List<Touch> columns = List.of();
    private long block;
    private int blockSize;
    private Data blockData;

    Execution(long seed) {
        random = new Random(seed);
        program = new RandomProgram(random);
        describeUnit();
        for (int round = 0; round < 3; round++) {
            function(0, 'e');
            emit('x', 0, 0, 0, 0);
            leaving = 0;
        }
    }

    private void describeUnit() {
        byte[] model = UnitCodec.encode(program.unit());
        events.append(UnitCodec.identity(model)).append(' ').append(model.length);
        for (byte value : model) {
            events.append(' ').append(value);
        }
        events.append(' ').append(program.regions.size());
        for (int region = 0; region < program.regions.size(); region++) {
            events.append(' ').append(program.parent(region)).append(' ').append(program.shape(region));
        }
        events.append(' ').append(program.calls.size()).append(' ').append(program.sites.size());
        events.append(' ').append(program.variables.size()).append('\n');
    }

    private void emit(char event, int id, long a, long b, long c) {
        events.append(event).append(' ').append(id).append(' ').append(a);
        events.append(' ').append(b).append(' ').append(c).append('\n');
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private void function(int index, char entry) {
        RandomProgram.Function function = program.functions.get(index);
        emit(entry, function.region(), depth, 0, 0);
        oracle.push(function.region(), false);
        run(function.body());
        oracle.pop(false);
    }

    private void run(List<Node> nodes) {
        for (int i = 0; i < nodes.size() && leaving == 0; i++) {
            Node node = nodes.get(i);
            fuel--;
            if (node instanceof Touch touch && chance(touch.percent())) {
                touch(touch, address(touch));
            } else if (node instanceof Update update && chance(update.read().percent())) {
                update(update, address(update.read()));
            } else if (node instanceof Loop loop) {
                loop(loop);
            } else if (node instanceof Invoke call && fuel > 0 && depth < DEEPEST && chance(call.percent())) {
                invoke(call);
            } else if (node instanceof Leave leave && chance(leave.percent())) {
                leaving = leave.regions();
            } else if (node instanceof Declare declare) {
                emit('v', declare.variable(), ARENA + declare.offset(), declare.size(), 0);
                oracle.reset(ARENA + declare.offset(), declare.size(), new Data.Named(new Ref(0, declare.variable())));
                fuel -= declare.size() / 30;
            } else if (node instanceof Heap heap) {
                heap(heap);
            }
        }
    }

    /** As in traced code, the runtime hears of a jump only where it lands. */
    private void land() {
        if (leaving > 0 && --leaving == 0) {
            emit('j', oracle.top().region, depth, 0, 0);
        }
    }

    private void invoke(Invoke call) {
        oracle.top().part = new Part(Part.Kind.CALL, call.call());
        emit('c', call.call(), 0, 0, 0);
        activeCalls.add(call.call());
        depth++;
        boolean light = program.functions.get(call.function()).body().stream()
                .allMatch(node -> node instanceof Touch touch && !touch.write());
        function(call.function(), light ? 'E' : 'e');
        if (leaving <= 1) {
            emit(light ? 'X' : 'x', 0, depth, 0, 0);
            leaving = 0;
        }
        depth--;
        activeCalls.remove(activeCalls.size() - 1);
        land();
    }

    private void loop(Loop loop) {
        oracle.top().part = new Part(Part.Kind.LOOP, loop.region());
        int trips = fuel > 0 ? random.nextInt(loop.trips()) : 0;
        if (program.tiles.contains(loop.region()) && chance(90)) {
            trips = TILE;
        }
        boolean jumpedInto = chance(4);
        columns = jumpedInto || (!program.tiles.contains(loop.region()) && chance(20)) ? List.of() : columnsOf(loop);
        for (int k = 0; k < columns.size(); k++) {
            describeColumn(k);
        }
        boolean light = !jumpedInto
                && program.isQuiet(loop.region())
                && !columnsOf(loop).isEmpty();
        char iterate = !columns.isEmpty() ? 't' : light ? 'p' : 'i';
        emit(jumpedInto ? 'j' : columns.isEmpty() ? 'l' : 'b', loop.region(), depth, 0, 0);
        oracle.push(loop.region(), true);
        for (int trip = 0; ; trip++) {
            if (trip > 0 || !jumpedInto) {
                emit(iterate, loop.region(), depth, 0, 0);
            }
            oracle.top().iteration++;
            run(loop.test());
            if (loop.testsFirst() && trip >= trips) {
                emit(iterate == 't' ? 'z' : 'd', loop.region(), iterate == 't' ? 1 : depth, 0, 0);
                oracle.pop(true);
                return;
            }
            run(loop.body());
            if (leaving > 0 || (!loop.testsFirst() && trip >= trips)) {
                if (iterate == 't') {
                    emit('z', 0, 0, 0, 0);
                }
                oracle.pop(false);
                leaving = Math.max(leaving, 1);
                land();
                return;
            }
        }
    }

    /** A site that could be a walk is, by turns, listed, stepped or measured. */
    private void describeColumn(int k) {
        Touch touch = columns.get(k);
        boolean walks = program.regular && !touch.random() && touch.percent() == 100;
        int step = touch.level() == 0 ? touch.stride() / touch.size() : 0;
        boolean tiled = program.tiles.contains(program.regionOf(touch.site()));
        int kind = tiled ? 1 : Math.min(random.nextInt(6), 2);
        emit('k', k, 2L * touch.site() + (touch.write() ? 1 : 0), walks ? kind : 0, step);
    }

    /** None if the loop cannot be batched. */
    private static List<Touch> columnsOf(Loop loop) {
        List<Node> nodes = Stream.concat(loop.test().stream(), loop.body().stream())
                .filter(node -> !(node instanceof Leave))
                .flatMap(node -> node instanceof Update both ? Stream.of(both.read(), both.write()) : Stream.of(node))
                .toList();
        return nodes.stream().allMatch(Touch.class::isInstance)
                ? nodes.stream().map(Touch.class::cast).toList()
                : List.of();
    }

    private void enterStatementOf(int site) {
        oracle.top().part =
                new Part(Part.Kind.STATEMENT, program.sites.get(site).statement());
    }

    private long address(Touch touch) {
        int iteration = oracle.stack.get(Math.max(0, oracle.stack.size() - 1 - touch.level())).iteration;
        if (program.tiles.contains(oracle.top().region) && touch.level() == 0 && touch.site() % 3 > 0) {
            iteration += TILE * oracle.stack.get(oracle.stack.size() - 2).iteration;
        }
        int offset = touch.offset() + (touch.random() ? touch.size() * random.nextInt(64) : touch.stride() * iteration);
        long base = block != 0 && touch.offset() / touch.size() % 3 == 0 ? block : ARENA;
        return base + (program.regular && !touch.random() ? offset : Math.floorMod(offset, program.span));
    }

    private void update(Update update, long address) {
        if (columns.contains(update.read())) {
            touch(update.read(), address);
            touch(update.write(), address);
        } else {
            emit(
                    'u',
                    update.write().site(),
                    address,
                    update.write().size(),
                    update.read().site());
            show(update.read(), address);
            show(update.write(), address);
        }
    }

    private void touch(Touch touch, long address) {
        if (columns.contains(touch)) {
            emit('n', columns.indexOf(touch), address, touch.size(), 0);
        } else {
            boolean follows = program.isQuiet(oracle.top().region) && touch.site() % 4 > 0;
            emit(touch.write() ? 'w' : follows ? 'q' : 'r', touch.site(), address, touch.size(), 0);
        }
        show(touch, address);
    }

    private void show(Touch touch, long address) {
        enterStatementOf(touch.site());
        if (touch.write()) {
            oracle.write(touch.site(), address, touch.size());
        } else {
            oracle.read(touch.site(), address, touch.size());
        }
    }

    private void heap(Heap heap) {
        long address = HEAP + (chance(80) ? 16L * random.nextInt(6) : random.nextInt(96));
        int size = 1 + random.nextInt(program.span);
        if (block == 0) {
            List<Ref> path = new ArrayList<>(List.of(new Ref(0, heap.call())));
            for (int i = activeCalls.size() - 1; i >= 0 && path.size() < 3; i--) {
                path.add(new Ref(0, activeCalls.get(i)));
            }
            blockData = new Data.Heap(path);
            emit('a', heap.call(), address, size, 0);
            oracle.reset(address, size, blockData);
        } else if (chance(50)) {
            emit('m', heap.call(), address, size, block);
            oracle.move(block, blockSize, address, size, blockData);
        } else {
            enterStatementOf(heap.freeSite());
            emit('f', heap.freeSite(), block, 0, 0);
            oracle.free(heap.freeSite(), block, blockSize);
            address = 0;
        }
        block = address;
        blockSize = size;
    }
}
