package advise.flow;

/** A data-flow problem over basic blocks. Its methods never change the facts that they are given. */
interface Analysis<F> {
    /** The fact where the flow starts. */
    F boundary();

    /** The fact where two paths join. */
    F meet(F one, F other);

    /** The fact at the far end of a block, given the one at its near end. */
    F transfer(int block, F fact);

    /** The fact after it has followed an edge, in the direction of the flow. */
    default F along(int from, int to, F fact) {
        return fact;
    }
}
