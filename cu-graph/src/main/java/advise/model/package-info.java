/**
 * The language-neutral model of a program: a small typed IR with one {@link advise.model.Unit} for each compiled
 * file. Parts of a unit refer to each other by their index in the unit's lists, and the runtime reports by the same
 * indices.
 */
package advise.model;
