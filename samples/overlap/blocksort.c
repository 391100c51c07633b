/* Compresses standard input block by block: sorts the rotations of a block, moves each byte to the
   front of a list, and writes the positions as a stream of bits.

   advise should find that the loop in main is a pipeline. Reading and writing keep their order,
   and the sorting between them can run on all threads, each with its own block and order.

   Usage: blocksort [BLOCK_BYTES] < FILE > PACKED */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char *block;
static int *order;
static int length, origin;
static unsigned pending, checksum;
static int pending_bits;

static void load_block(int capacity)
{
    length = (int)fread(block, 1, (size_t)capacity, stdin);
    for (int i = 0; i < length; i++) {
        checksum = checksum * 31 + block[i];
        block[length + i] = block[i];
    }
}

static int precedes(int one, int other)
{
    int sign = memcmp(block + one, block + other, (size_t)length);
    return sign < 0 || (sign == 0 && one < other);
}

static void sort_block(void)
{
    int gap = 1;
    for (int i = 0; i < length; i++)
        order[i] = i;
    while (gap < length / 3)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int i = gap; i < length; i++) {
            int moving = order[i], j = i;
            for (; j >= gap && precedes(moving, order[j - gap]); j -= gap)
                order[j] = order[j - gap];
            order[j] = moving;
        }
    }
    origin = 0;
    while (order[origin] != 0)
        origin++;
}

static void put_bits(unsigned value, int count)
{
    pending = pending << count | value;
    for (pending_bits += count; pending_bits >= 8; pending_bits -= 8)
        putchar((int)(pending >> (pending_bits - 8) & 255));
}

static void send_block(void)
{
    unsigned char recent[256];
    for (int i = 0; i < 256; i++)
        recent[i] = (unsigned char)i;
    put_bits((unsigned)length, 20);
    put_bits((unsigned)origin, 20);
    for (int i = 0; i < length; i++) {
        unsigned char byte = block[order[i] + length - 1];
        int position = 0, bits = 1;
        while (recent[position] != byte)
            position++;
        memmove(recent + 1, recent, (size_t)position);
        recent[0] = byte;
        while ((position + 1) >> bits)
            bits++;
        put_bits((unsigned)position + 1, 2 * bits - 1);
    }
}

int main(int argc, char **argv)
{
    int capacity = argc > 1 ? atoi(argv[1]) : 20000;
    if (capacity < 1 || capacity >= 1 << 20) {
        fprintf(stderr, "usage: blocksort [BLOCK_BYTES] < FILE > PACKED\n");
        return 2;
    }
    block = malloc(2 * (size_t)capacity);
    order = malloc((size_t)capacity * sizeof *order);
    if (!block || !order) {
        perror("blocksort");
        return 1;
    }
    while (1) {
        load_block(capacity);
        if (length == 0)
            break;
        sort_block();
        send_block();
    }
    put_bits(0, 20);
    put_bits(checksum & 0xffffff, 24);
    put_bits(0, 7);
    free(block);
    free(order);
    return 0;
}
