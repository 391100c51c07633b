/** The export for programs. docs/report.schema.json describes every field, and tests hold the export against it. */
package advise.reports.json;
