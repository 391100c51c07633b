package advise.c.syntax;

/** The likely size and alignment of a type, in bytes. It knows nothing of alignment attributes, so it is a guess. */
record Layout(long size, long alignment) {
    static Layout of(CType type) {
        if (type instanceof CType.Struct struct) {
            return of(struct.definition());
        } else if (type instanceof CType.Array array) {
            return of(array.element()).times(array.length().orElse(0));
        } else if (type instanceof CType.Complex complex) {
            return of(complex.part()).times(2);
        }
        long size = Constants.sizeOf(type).orElse(Integer.BYTES);
        return new Layout(size, size);
    }

    private static Layout of(Aggregate aggregate) {
        long bits = 0;
        long alignment = 1;
        for (Aggregate.Field field : aggregate.fields()) {
            Layout member = of(field.type());
            long boundary = field.packed() ? 1 : member.alignment;
            long width = field.width().orElse(member.size * Byte.SIZE);
            long aligned = roundUp(bits, boundary * Byte.SIZE);
            boolean fits = field.bitField() && width > 0 && (field.packed() || bits + width <= aligned);
            bits = aggregate.isUnion() ? Math.max(bits, width) : (fits ? bits : aligned) + width;
            alignment = Math.max(alignment, boundary);
        }
        return new Layout(roundUp(bits, alignment * Byte.SIZE) / Byte.SIZE, alignment);
    }

    private Layout times(long count) {
        return new Layout(size * count, alignment);
    }

    private static long roundUp(long value, long unit) {
        return (value + unit - 1) / unit * unit;
    }
}
