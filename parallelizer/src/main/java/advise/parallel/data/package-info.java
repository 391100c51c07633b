/**
 * Copies of data that no clause can give to each thread. The model tells by which {@link advise.parallel.data.Route}
 * the loop and its callees reach the data; the syntax tells which expression in the loop holds that route, and that
 * holder is then turned to a copy. A reduction that cannot be copied gets atomic updates.
 */
package advise.parallel.data;
