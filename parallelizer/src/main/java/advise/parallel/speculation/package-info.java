/**
 * Thread-level speculation. The serial loop stays, and gains a copy of itself and of its callees in which every access
 * to shared memory goes through {@code advise_ahead.h}. That copy gives up wherever it cannot be undone, and the serial
 * loop takes over; so the result rests on no profile and no annotation.
 */
package advise.parallel.speculation;
