/**
 * Pipelines. The loop's statements stay where they are, with calls of {@code advise_pipeline.h} between the stages.
 * Each thread takes an iteration through all stages, so the data of an iteration in flight is that thread's copy.
 */
package advise.parallel.pipeline;
