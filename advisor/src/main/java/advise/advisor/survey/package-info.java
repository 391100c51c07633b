/**
 * What reports show around the verdicts: the way to each blocker, the next steps, the heat of lines, the tree of time
 * and the raw dependences. Nothing here changes a verdict.
 */
package advise.advisor.survey;
