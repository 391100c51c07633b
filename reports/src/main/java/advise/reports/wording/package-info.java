/** The sentences that put findings into words. Each is written once, and every format shows the same. */
package advise.reports.wording;
