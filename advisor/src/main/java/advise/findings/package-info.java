/**
 * What the advisor concludes, as plain values that stand on their own: they name files and variables, and only
 * {@link advise.findings.Advice.Copy} refers to the program model.
 */
package advise.findings;
