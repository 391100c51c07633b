/** Findings as text for a programmer and as JSON for a program. Reports choose words and layout, and decide nothing. */
package advise.reports;
