/* The shadow-memory runtime, as one translation unit.

   Every byte that traced code touches has a cell, which holds the time and tag of its last write
   and of the reads since. A stack of frames, one for each active function and loop, turns an
   earlier time into a fact: the deepest frame that had begun by then holds both accesses, and
   carries their dependence if its iteration has changed since. Only the facts are kept, and are
   written to the profile when the process ends. docs/runtime.md has the whole design.

   Each file uses those above it. The program may define any function of libc itself, so the
   runtime calls next to none, and it leaves errno and the floating-point flags alone. A process
   may hold a second, unused copy, so nothing runs until a unit is loaded. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

#include "advise_trace.h"

#include "advise_focus.h"

// clang-format off
#include "system.c"
#include "memory.c"
#include "table.c"
#include "units.c"
#include "tags.c"
#include "pool.c"
#include "frames.c"
#include "stack.c"
#include "iterations.c"
#include "differences.c"
#include "archive.c"
#include "past.c"
#include "facts.c"
#include "windows.c"
#include "memos.c"
#include "learning.c"
#include "cells.c"
#include "pruning.c"
#include "reads.c"
#include "shadow.c"
#include "sheets.c"
#include "frozen.c"
#include "cooling.c"
#include "ranges.c"
#include "heads.c"
#include "bulk.c"
#include "planes.c"
#include "stowing.c"
#include "displaced.c"
#include "settling.c"
#include "retiring.c"
#include "releasing.c"
#include "checking.c"
#include "turning.c"
#include "deferring.c"
#include "blocks.c"
#include "sweep.c"
#include "output.c"
#include "profile.c"
#include "tracing.c"
#include "control.c"
#include "exits.c"
#include "accesses.c"
#include "pending.c"
#include "evenly.c"
#include "strides.c"
#include "scalars.c"
#include "vectors.c"
#include "columns.c"
#include "rows.c"
#include "lookups.c"
#include "groups.c"
#include "taking.c"
#include "frameless.c"
#include "repeats.c"
#include "due.c"
#include "few.c"
#include "batches.c"
#include "objects.c"
#include "extents.c"
#include "marks.c"
#include "contracts.c"
#include "mappings.c"
#include "strings.c"
#include "formats.c"
#include "signals.c"
#include "process.c"
#include "focus.c"
#include "focus_heap.c"
// clang-format on
