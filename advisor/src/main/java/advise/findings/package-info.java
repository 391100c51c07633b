/**
 * What the advisor concludes, as plain values that stand on their own: they name files and variables, and refer to no
 * part of the program model.
 */
package advise.findings;
