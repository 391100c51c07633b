/** Reports as plain lines: the report and the explanations for a terminal of 80 columns, and graphs for Graphviz. */
package advise.reports.text;
