CC = gcc

prog: main.o sound.o faulty.o
	$(CC) main.o sound.o faulty.o -lm -o prog
