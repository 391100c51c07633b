CFLAGS = -O2 -Wall -Wextra -Werror -MMD -MP

prog: main.o libmix.a
	$(CC) -o $@ main.o -L. -lmix

libmix.a: mix.o
	$(AR) rcs $@ $^

-include main.d mix.d
