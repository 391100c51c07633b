/**
 * What calls into the JDK do to the program's data. The JDK's code is not traced; the facts are a table, the resource
 * {@code jdk.txt}, and are applied by the class that an object really has. Whatever the table leaves open is unknown,
 * which is always a safe answer.
 */
package advise.jvm.boot.jdk;
