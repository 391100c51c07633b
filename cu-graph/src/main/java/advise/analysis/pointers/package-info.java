/**
 * Where pointers may point, and which functions calls may reach, on any input. The analysis is inclusion-based and
 * ignores the order of statements. It tells members apart, and gives each use of an allocation wrapper its own objects.
 */
package advise.analysis.pointers;
