/** The findings as SARIF 2.1.0, for code scanning and for editors. */
package advise.reports.sarif;
