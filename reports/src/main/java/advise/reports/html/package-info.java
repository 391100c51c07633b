/**
 * The explorer: one file with its data, script and style. The words and the layout of graphs are settled here; the
 * script, which is among this package's resources, only draws.
 */
package advise.reports.html;
