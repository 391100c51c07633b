/* The further hooks of a unit that was built with --focus. This follows advise_trace.h, and is
   written by the same rules. */

#pragma GCC visibility push(default)

/* Called after __advise_load, with the bare indices of the unit's focused loops. From then on
   nothing is traced outside such loops, unless a traced function is running already. */
void __advise_focus_on(struct __advise_unit *, const unsigned *__loops, unsigned __count);

/* Stands before a focused loop, and takes the frame of its function, or 0 if that runs untraced.
   In that case it starts tracing, and returns a new frame for the function. Else it returns 0. */
unsigned __advise_focus(unsigned __frame, struct __advise_unit *, unsigned __function);
/* Ends what __advise_focus has started. Fit for the cleanup attribute. */
void __advise_unfocus(const unsigned *__opened);

/* Follows __advise_focus, and returns whether the variables around the loop must be declared.
   `steady` says that none of them has a variable size. */
int __advise_stack_moved(const unsigned *__opened, int __steady);

/* After each return from setjmp, with the function's frame or 0: a longjmp may have left the
   focus. */
void __advise_after_jump(unsigned __frame);

#pragma GCC visibility pop
