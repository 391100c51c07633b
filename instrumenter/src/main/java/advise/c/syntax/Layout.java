package advise.c.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.WeakHashMap;

/** The likely size and alignment of a type, in bytes. It knows nothing of alignment attributes, so it is a guess. */
public record Layout(long size, long alignment) {
    /** The bits of a member, from the start of its record. */
    private record Bits(long start, long end, long boundary) {}

    /** Without it, records within records take exponential time. */
    private static final Map<Aggregate, List<Bits>> PLACED = Collections.synchronizedMap(new WeakHashMap<>());

    /** 0 for a type whose size is not fixed or not known. */
    public static long sizeOf(CType type) {
        boolean known = type instanceof CType.VoidType
                || (type.isComplete()
                        && !type.hasVariableSize()
                        && (type.isScalar()
                                || type instanceof CType.Struct
                                || Constants.sizeOf(type).isPresent()
                                || (type instanceof CType.Array array && sizeOf(array.element()) > 0)));
        return known ? of(type).size : 0;
    }

    /** For a bit-field, that of the run of bit-fields which it is in. */
    public static long offsetOf(Aggregate.Field field) {
        return place(field.owner()).get(endOfRun(field, -1)).start / Byte.SIZE;
    }

    public static long bytesOf(Aggregate.Field field) {
        return field.bitField()
                ? roundUp(place(field.owner()).get(endOfRun(field, 1)).end, Byte.SIZE) / Byte.SIZE - offsetOf(field)
                : sizeOf(field.type());
    }

    private static int endOfRun(Aggregate.Field field, int direction) {
        List<Aggregate.Field> fields = field.owner().fields();
        int index = field.index();
        while (field.bitField()
                && !field.owner().isUnion()
                && index + direction >= 0
                && index + direction < fields.size()
                && fields.get(index + direction).bitField()) {
            index += direction;
        }
        return index;
    }

    static Layout of(CType type) {
        if (type instanceof CType.Struct struct) {
            return of(struct.definition());
        } else if (type instanceof CType.Array array) {
            OptionalLong guess = array.length().isPresent() || array.extent() != CType.Extent.FIXED
                    ? array.length()
                    : array.written().map(Constants::guess).orElse(array.length());
            return of(array.element()).times(guess.orElse(0));
        } else if (type instanceof CType.Complex complex) {
            return of(complex.part()).times(2);
        }
        long size = Constants.sizeOf(type)
                .orElse(
                        type instanceof CType.Int integer
                                ? Math.max(Integer.BYTES, roundUp(integer.bits(), Integer.SIZE) / Byte.SIZE)
                                : Integer.BYTES);
        return new Layout(size, size);
    }

    private static Layout of(Aggregate aggregate) {
        List<Bits> members = place(aggregate);
        long bits = members.stream().mapToLong(Bits::end).max().orElse(0);
        long alignment = members.stream().mapToLong(Bits::boundary).max().orElse(1);
        return new Layout(roundUp(bits, alignment * Byte.SIZE) / Byte.SIZE, alignment);
    }

    private static List<Bits> place(Aggregate aggregate) {
        List<Bits> known = PLACED.get(aggregate);
        if (known == null) {
            known = placeAnew(aggregate);
            if (aggregate.isComplete()) {
                PLACED.put(aggregate, known);
            }
        }
        return known;
    }

    private static List<Bits> placeAnew(Aggregate aggregate) {
        List<Bits> members = new ArrayList<>();
        long bits = 0;
        for (Aggregate.Field field : aggregate.fields()) {
            Layout member = of(field.type());
            long boundary = field.packed() ? 1 : member.alignment;
            long width = field.width().orElse(member.size * Byte.SIZE);
            long aligned = roundUp(bits, boundary * Byte.SIZE);
            boolean fits = field.bitField() && width > 0 && (field.packed() || bits + width <= aligned);
            long start = aggregate.isUnion() ? 0 : fits ? bits : aligned;
            bits = start + width;
            members.add(new Bits(start, bits, boundary));
        }
        return members;
    }

    private Layout times(long count) {
        return new Layout(size * count, alignment);
    }

    private static long roundUp(long value, long unit) {
        return (value + unit - 1) / unit * unit;
    }
}
