/* The runtime as a library for a JVM; the other side is advise.jvm.boot.events.Events.

   Java hands over batches of events, and a thread of our own replays them. So the runtime never
   runs on a Java stack, and it works while the program fills the next batch. */

#define ON_ANY_THREAD 1
#include "runtime.c"

#include <jni.h>
#include <stdlib.h>
#include <string.h>

#include "jni_events.c"

#define NATIVE(name) JNIEXPORT JNICALL Java_advise_jvm_boot_events_Events_##name
#define BATCH_EVENTS (1u << 15)
#define BATCHES 8

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool started, closed;
    u64 given, replayed;
    u32 sizes[BATCHES];
} java_queue = {.mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static u64 java_batches[BATCHES][BATCH_EVENTS];

#define AWAIT(condition)                                                                           \
    for (pthread_mutex_lock(&java_queue.mutex); !(condition);)                                     \
    pthread_cond_wait(&java_queue.changed, &java_queue.mutex)

static void announce_change(void)
{
    pthread_mutex_unlock(&java_queue.mutex);
    pthread_cond_broadcast(&java_queue.changed);
}

static void *replay_batches(void *unused)
{
    mask_signals(SIG_BLOCK, ~0ul); /* they are the JVM's */
    start();
    AWAIT(true);
    java_queue.started = true;
    announce_change();
    for (;;) {
        AWAIT(java_queue.replayed < java_queue.given);
        pthread_mutex_unlock(&java_queue.mutex);
        u32 slot = java_queue.replayed % BATCHES;
        replay_events(java_batches[slot], java_batches[slot] + java_queue.sizes[slot]);
        AWAIT(true);
        java_queue.replayed++;
        announce_change();
    }
    return unused;
}

jboolean NATIVE(start)(JNIEnv *env, jclass class)
{
    pthread_t thread;
    if (pthread_create(&thread, 0, replay_batches, 0))
        return false;
    AWAIT(java_queue.started);
    announce_change();
    return true;
}

/* Waits for room, and holds the mutex then. Null once the queue is closed. */
static u64 *next_batch(u32 size)
{
    AWAIT(java_queue.given - java_queue.replayed < BATCHES);
    if (java_queue.closed)
        return 0;
    java_queue.sizes[java_queue.given % BATCHES] = size;
    return java_batches[java_queue.given++ % BATCHES];
}

void NATIVE(submit)(JNIEnv *env, jclass class, jlongArray events, jint size)
{
    u64 *batch = next_batch((u32)size);
    if (batch) {
        void *elements = (*env)->GetPrimitiveArrayCritical(env, events, 0);
        memcpy(batch, elements, (u64)size * sizeof *batch);
        (*env)->ReleasePrimitiveArrayCritical(env, events, elements, JNI_ABORT);
    }
    announce_change();
}

/* A copy that lasts, with a zero byte after it. */
static void *copy_java_array(JNIEnv *env, jarray array, u64 element_size)
{
    u64 size = (u64)(*env)->GetArrayLength(env, array) * element_size;
    void *copy = calloc(size + 1, 1), *elements = (*env)->GetPrimitiveArrayCritical(env, array, 0);
    memcpy(copy, elements, size);
    (*env)->ReleasePrimitiveArrayCritical(env, array, elements, JNI_ABORT);
    return copy;
}

/* A plan comes as its loop, counter, cost and width, then the site of each column and whether that
   writes. Returns the next. */
static const u32 *take_plan(const u32 *words, struct __advise_unit *unit, u32 first_region)
{
    struct __advise_column *columns = calloc(words[3] + 1, sizeof *columns);
    struct __advise_plan *plan = java_plans[first_region + words[0]] = malloc(sizeof *plan);
    *plan = (struct __advise_plan){unit, columns, words[0], words[1], words[2], words[3]};
    words += 4;
    for (u32 k = 0; k < plan->__width; k++, words += 2)
        columns[k] =
            (struct __advise_column){words[0], (unsigned char)words[1], __advise_listed, 0};
    return words;
}

static void describe_nothing(void)
{
}

void NATIVE(load)(JNIEnv *env, jclass class, jbyteArray identity, jbyteArray model,
                  jintArray regions, jintArray plans, jint calls, jint sites, jint variables,
                  jint targets, jint counters)
{
    static unsigned long *next_counter = java_counters + 1;
    int *outer_calls = malloc(((u64)calls + 1) * sizeof(int));
    struct __advise_unit *unit = malloc(sizeof *unit);
    *unit =
        (struct __advise_unit){.__identity = copy_java_array(env, identity, 1),
                               .__model = copy_java_array(env, model, 1),
                               .__model_size = (u64)(*env)->GetArrayLength(env, model),
                               .__regions = copy_java_array(env, regions, sizeof(int)),
                               .__outer_calls = memset(outer_calls, -1, (u64)calls * sizeof(int)),
                               .__counters = next_counter,
                               .__describe = describe_nothing,
                               .__region_count = (u32)(*env)->GetArrayLength(env, regions) / 2,
                               .__call_count = (u32)calls,
                               .__site_count = (u32)sites,
                               .__variable_count = (u32)variables,
                               .__target_count = (u32)targets,
                               .__counter_count = (u32)counters};
    static u32 next_region = 1;
    next_counter += counters;
    u32 *words = copy_java_array(env, plans, sizeof(u32));
    for (const u32 *next = words; next < words + (*env)->GetArrayLength(env, plans);)
        next = take_plan(next, unit, next_region);
    free(words);
    for (u32 i = 0; i < unit->__region_count; i++)
        java_units[next_region++] = unit;
    __advise_load(unit);
}

void NATIVE(ranElsewhere)(JNIEnv *env, jclass class, jint region)
{
    note_untraced((u32)region);
}

/* Reflection may not read the field, and a map that keeps the order of access changes when read. */
jboolean NATIVE(keepsAccessOrder)(JNIEnv *env, jclass class, jobject map)
{
    jclass type = (*env)->FindClass(env, "java/util/LinkedHashMap");
    jfieldID field = (*env)->GetFieldID(env, type, "accessOrder", "Z");
    (*env)->ExceptionClear(env);
    return !field || (*env)->GetBooleanField(env, map, field);
}

/* The first reason counts. An empty one says that the run is whole. */
static const char *close_queue(const char *reason)
{
    static const char *first;
    u64 *batch = next_batch(1);
    if (batch) {
        *batch = EVENT_END;
        first = reason;
        java_queue.closed = true;
    }
    announce_change();
    AWAIT(java_queue.replayed == java_queue.given);
    announce_change();
    return first;
}

void NATIVE(close)(JNIEnv *env, jclass class, jbyteArray reason)
{
    close_queue(copy_java_array(env, reason, 1));
}

/* Only now have all shutdown hooks run, which may be traced code on other threads. */
static __attribute__((destructor)) void write_java_profile(void)
{
    if (!java_queue.started)
        return;
    const char *reason = close_queue("the JVM was halted");
    u64 mask = lock();
    if (unit_count)
        write_profile(reason);
    unlock(mask);
}
