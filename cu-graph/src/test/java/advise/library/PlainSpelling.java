package advise.library;

/** The names that the tests' C programs give to the parts of an operand. */
final class PlainSpelling implements Operand.Spelling {
    @Override
    public String argument(int index) {
        return "a" + index;
    }

    @Override
    public String result() {
        return "outcome";
    }

    @Override
    public String helper(String name) {
        return "model_" + name;
    }

    @Override
    public String targetSize(int index) {
        return "((long) sizeof *typed" + index + ")";
    }
}
