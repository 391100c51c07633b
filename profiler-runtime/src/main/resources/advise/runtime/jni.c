/* The runtime as a library for a JVM; the other side is advise.jvm.boot.events.Events.

   Java hands over batches of events, and a thread of our own replays them through the hooks that
   traced C calls. So the runtime never runs on a Java stack, and it works while the program fills
   the next batch. Java numbers regions, sites and the rest as the runtime does: from 1, through the
   units in the order of loading. An address is a count of 8-byte cells that exist only in shadow.
 */

#define ON_ANY_THREAD 1
#include "runtime.c"

#include <jni.h>
#include <stdlib.h>
#include <string.h>

#define NATIVE(name) JNIEXPORT JNICALL Java_advise_jvm_boot_events_Events_##name
#define MOST_IDS (1u << 22)
#define MOST_DEPTH (1u << 26)
#define BATCH_EVENTS (1u << 15)
#define BATCHES 8
#define CELL_BYTES 8

/* An event is a kind in 6 bits, an id in 22 and a value in 36. These are the kinds. */
enum {
    EVENT_READ,
    EVENT_WRITE,
    EVENT_COUNT,
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_LOOP,
    EVENT_ITERATE,
    EVENT_DONE,
    EVENT_LAND,
    EVENT_OUTSIDE,
    EVENT_SPEND,
    EVENT_DECLARE,
    EVENT_READ_RANGE, /* this and the next two are followed by a number of cells */
    EVENT_WRITE_RANGE,
    EVENT_ALLOCATE,
    EVENT_OPEN, /* a leaf that runs as a batch of the runtime's, in which these stand for the usual
                 */
    EVENT_ROW,
    EVENT_LIST,
    EVENT_FINISH,
    EVENT_END /* only from here */
};

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool started, closed;
    u64 given, replayed;
    u32 sizes[BATCHES];
    u64 events[BATCHES][BATCH_EVENTS];
} java_queue = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static struct __advise_unit *java_units[MOST_REGIONS]; /* by region */
static struct __advise_plan *java_plans[MOST_REGIONS];
static unsigned long java_counters[MOST_IDS];
static unsigned java_frames[MOST_DEPTH]; /* the runtime's handles, by the depth of the call */

/* Of the leaf under way. */
static const struct __advise_plan *java_plan;
static unsigned long java_words[__advise_walk_words], *java_row;

static void open_leaf(const struct __advise_plan *plan, unsigned frame)
{
    memset(java_words, 0, sizeof java_words);
    java_plan = plan;
    java_row = plan->__width ? __advise_rows(frame) : 0;
    __advise_open_batch(java_words, plan, frame);
}

/* Most events of a run come here. Returns the first that is of another kind. */
static const u64 *fill_rows(const u64 *next, const u64 *last)
{
    unsigned long *row = java_row;
    for (; next < last; next++) {
        u64 event = *next;
        if ((event & 63) == EVENT_LIST) {
            __advise_list(row, (u32)event >> 6 & (MOST_IDS - 1),
                          (const void *)((event >> 28) * CELL_BYTES), CELL_BYTES);
        } else if (event == EVENT_ROW) {
            if (row && __advise_is_full(++row))
                row = __advise_drain(java_plan, java_words);
            __advise_next_row(java_words);
        } else {
            break;
        }
    }
    java_row = row;
    return next;
}

static void replay_events(const u64 *next, const u64 *last)
{
    static u32 depth;
    while (next < last) {
        u64 event = *next++, value = event >> 28;
        u32 id = event >> 6 & (MOST_IDS - 1);
        const void *address = (const void *)(value * CELL_BYTES);
        switch (event & 63) {
        case EVENT_READ:
            __advise_read(id, address, CELL_BYTES);
            break;
        case EVENT_WRITE:
            __advise_write(id, address, CELL_BYTES);
            break;
        case EVENT_COUNT:
            __advise_count(&java_counters[id], value);
            break;
        case EVENT_ENTER:
            __advise_calling((u32)value);
            java_frames[++depth % MOST_DEPTH] =
                __advise_enter(java_units[id], id - java_units[id]->__region);
            break;
        case EVENT_LEAVE:
            __advise_return(&java_frames[value % MOST_DEPTH]);
            depth = (u32)value - 1;
            break;
        case EVENT_LOOP:
            __advise_loop(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_ITERATE:
            __advise_iterate(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_DONE:
            __advise_done(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_LAND:
            __advise_land(java_frames[value % MOST_DEPTH], id);
            depth = (u32)value;
            break;
        case EVENT_OUTSIDE:
            __advise_outside(id);
            break;
        case EVENT_SPEND:
            __advise_spend(id, (long)value);
            break;
        case EVENT_DECLARE:
            __advise_declare(id, address, CELL_BYTES);
            break;
        case EVENT_READ_RANGE:
            __advise_read(id, address, (long)*next++ * CELL_BYTES);
            break;
        case EVENT_WRITE_RANGE:
            __advise_write(id, address, (long)*next++ * CELL_BYTES);
            break;
        case EVENT_OPEN:
            open_leaf(java_plans[id], java_frames[value % MOST_DEPTH]);
            break;
        case EVENT_ROW:
        case EVENT_LIST:
            next = fill_rows(next - 1, last);
            break;
        case EVENT_FINISH:
            if (value)
                __advise_test_failed(java_words);
            __advise_finish(java_plan, java_words);
            break;
        case EVENT_END:
            if (S.__directory)
                cut_batch_short();
            break;
        case EVENT_ALLOCATE: /* like a block on the stack, an object is never freed */
            __advise_alloca(id, address, (long)*next++ * CELL_BYTES);
            break;
        }
    }
}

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
        replay_events(java_queue.events[slot], java_queue.events[slot] + java_queue.sizes[slot]);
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
    return java_queue.events[java_queue.given++ % BATCHES];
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
