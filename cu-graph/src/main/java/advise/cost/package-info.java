/** The estimated cycles of a unit's code, from its model alone, so that every front end counts work alike. */
package advise.cost;
