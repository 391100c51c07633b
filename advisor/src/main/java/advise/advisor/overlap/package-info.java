/**
 * Parallelism beyond independent iterations: pipelines, DOACROSS loops and tasks, each read off a region's {@link
 * advise.units.RegionGraph}; what they and parallel loops are predicted to gain; and the plan that picks among them.
 */
package advise.advisor.overlap;
