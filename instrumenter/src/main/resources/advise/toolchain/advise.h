/* Annotations for advise: promises about a C program that no analysis can prove.

   Under a plain compiler every macro is empty. 'advise instrument' records them, the report
   relies on them, and 'advise check' holds them against the recorded runs. You may copy this
   file into your project.

   As statements:

     ADVISE_KILL(p);         The array p, or the object that p points to, is dead here.
     ADVISE_SCRATCH(p);      Any instance from the constructor of p would serve here.

   Before the name of a pointer parameter:

     ADVISE_REF              The memory is read; alone, it is not written.
     ADVISE_MOD              The memory is written; alone, it is not read.
     ADVISE_KILLS            The memory is wholly overwritten before it is read.
     ADVISE_NOCAPTURE        The pointer is not stored.

   After the declarator of a function:

     ADVISE_RETALIAS(n)      The result points into argument n, counted from 0.
     ADVISE_STATELESS        The function touches no global state.
     ADVISE_SYSCALL          It has effects outside the process.
     ADVISE_COMMUTATIVE      Calls may run in any order, one at a time.
     ADVISE_CONSTRUCTOR(fn)  It returns a fresh structure that fn destroys. */

#ifndef ADVISE_ANNOTATIONS_H
#define ADVISE_ANNOTATIONS_H

#ifdef __ADVISE__

#define ADVISE_KILL(p) __advise_kill(0 && ((void)(p), 0))
#define ADVISE_SCRATCH(p) __advise_scratch(0 && ((void)(p), 0))
#define ADVISE_REF __attribute__((advise_ref))
#define ADVISE_MOD __attribute__((advise_mod))
#define ADVISE_KILLS __attribute__((advise_kills))
#define ADVISE_NOCAPTURE __attribute__((advise_nocapture))
#define ADVISE_RETALIAS(n) __attribute__((advise_retalias(n)))
#define ADVISE_STATELESS __attribute__((advise_stateless))
#define ADVISE_SYSCALL __attribute__((advise_syscall))
#define ADVISE_COMMUTATIVE __attribute__((advise_commutative))
#define ADVISE_CONSTRUCTOR(fn) __attribute__((advise_constructor(fn)))

#else

#define ADVISE_KILL(p)
#define ADVISE_SCRATCH(p)
#define ADVISE_REF
#define ADVISE_MOD
#define ADVISE_KILLS
#define ADVISE_NOCAPTURE
#define ADVISE_RETALIAS(n)
#define ADVISE_STATELESS
#define ADVISE_SYSCALL
#define ADVISE_COMMUTATIVE
#define ADVISE_CONSTRUCTOR(fn)

#endif

#endif
