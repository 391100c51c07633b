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
#define MOST_IDS (1u << 24)
#define BATCH_EVENTS (1u << 15)
#define BATCHES 8
#define CELL_BYTES 8

/* An event is a kind in 4 bits, an id in 24 and a value in 36. These are the kinds. */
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
    EVENT_ALLOCATE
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
static unsigned long java_counters[MOST_IDS];
static unsigned java_frames[MOST_IDS]; /* the runtime's handles, by the depth of the call */

static void replay_events(const u64 *next, const u64 *last)
{
    static u32 depth;
    while (next < last) {
        u64 event = *next++, value = event >> 28;
        u32 id = event >> 4 & (MOST_IDS - 1);
        const void *address = (const void *)(value * CELL_BYTES);
        switch (event & 15) {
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
            java_frames[++depth % MOST_IDS] =
                __advise_enter(java_units[id], id - java_units[id]->__region);
            break;
        case EVENT_LEAVE:
            __advise_return(&java_frames[value % MOST_IDS]);
            depth = (u32)value - 1;
            break;
        case EVENT_LOOP:
            __advise_loop(java_frames[value % MOST_IDS], id);
            break;
        case EVENT_ITERATE:
            __advise_iterate(java_frames[value % MOST_IDS], id);
            break;
        case EVENT_DONE:
            __advise_done(java_frames[value % MOST_IDS], id);
            break;
        case EVENT_LAND:
            __advise_land(java_frames[value % MOST_IDS], id);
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

void NATIVE(submit)(JNIEnv *env, jclass class, jlongArray events, jint size)
{
    AWAIT(java_queue.given - java_queue.replayed < BATCHES);
    if (!java_queue.closed) {
        u32 slot = java_queue.given++ % BATCHES;
        java_queue.sizes[slot] = (u32)size;
        (*env)->GetLongArrayRegion(env, events, 0, size, (jlong *)java_queue.events[slot]);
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

static void describe_nothing(void)
{
}

void NATIVE(load)(JNIEnv *env, jclass class, jbyteArray identity, jbyteArray model,
                  jintArray regions, jint calls, jint sites, jint variables, jint targets,
                  jint counters)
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
    AWAIT(java_queue.replayed == java_queue.given);
    java_queue.closed = true;
    first = first ? first : reason;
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
    const char *reason = close_queue("the JVM was halted");
    u64 mask = lock();
    if (unit_count)
        write_profile(reason);
    unlock(mask);
}
