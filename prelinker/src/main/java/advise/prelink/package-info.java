/**
 * Replaces {@code invokedynamic} in advise's own classes, at build time. The JVM links each lambda and each record's
 * {@code equals} and {@code hashCode} anew in every process, which would be a third of compiling a small file.
 */
package advise.prelink;
