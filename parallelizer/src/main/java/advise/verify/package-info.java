/**
 * Holds the parallel program against the serial one. Both are built and run in a scratch folder, on copies of the
 * user's files; a fault of the whole is traced to the changes that cause it.
 */
package advise.verify;
