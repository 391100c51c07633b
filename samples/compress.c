/* Compresses a server log block by block with LZ77 and hash chains, then checks the result.

   advise should find that the loop over blocks in compress_all is a reduction (+, on total) once
   each thread has its own head and chain, the tables that compress_block reuses. Within a block
   the loops are sequential, as is make_log with its cursor and seed.

   Usage: compress [BLOCKS] */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 32768,
    HASH_SIZE = 4096,
    MIN_MATCH = 4,
    MAX_MATCH = MIN_MATCH + 127,
    MAX_LITERALS = 128,
    MAX_TRIES = 32
};

/* A byte below 128 comes before that many literals plus one. Any other holds the length of a
   match, and two bytes of distance follow it. */
struct packed {
    int size;
    unsigned char bytes[BLOCK + BLOCK / MAX_LITERALS + 1];
};

static int head[HASH_SIZE], chain[BLOCK];

static void make_log(unsigned char *text, size_t size)
{
    static const char *const paths[] = {"/index.html", "/api/orders", "/api/users",
                                        "/img/logo",   "/search",     "/cart/items"};
    unsigned seed = 1;
    for (size_t at = 0, second = 0; at < size; second++) {
        char line[100];
        seed = seed * 22695477u + 1;
        size_t length = snprintf(line, sizeof line, "%08zu client-%u GET %s?id=%u %d %u bytes\n",
                                 second / 3, seed >> 26, paths[(seed >> 12) % 6], seed >> 15 & 1023,
                                 seed % 23 ? 200 : 404, seed >> 7 & 4095);
        if (length > size - at)
            length = size - at;
        memcpy(text + at, line, length);
        at += length;
    }
}

/* Enters a position in the tables, and returns the last one that had the same hash, or -1. */
static int remember(const unsigned char *in, int at)
{
    unsigned word = in[at] | in[at + 1] << 8 | in[at + 2] << 16 | (unsigned)in[at + 3] << 24;
    unsigned hash = word * 2654435761u >> 20;
    chain[at] = head[hash];
    head[hash] = at;
    return chain[at];
}

static int longest_match(const unsigned char *in, int at, int *distance)
{
    int best = 0, limit = BLOCK - at < MAX_MATCH ? BLOCK - at : MAX_MATCH;
    int from = remember(in, at);
    for (int tries = 0; from >= 0 && tries < MAX_TRIES; tries++, from = chain[from]) {
        int length = 0;
        while (length < limit && in[from + length] == in[at + length])
            length++;
        if (length > best) {
            best = length;
            *distance = at - from;
        }
    }
    return best;
}

static unsigned char *put_literals(unsigned char *out, const unsigned char *in, int count)
{
    while (count > 0) {
        int run = count < MAX_LITERALS ? count : MAX_LITERALS;
        *out++ = run - 1;
        memcpy(out, in, run);
        out += run;
        in += run;
        count -= run;
    }
    return out;
}

static int compress_block(const unsigned char *in, unsigned char *start)
{
    unsigned char *out = start;
    int at = 0, done = 0;
    memset(head, -1, sizeof head);
    while (at + MIN_MATCH <= BLOCK) {
        int distance = 0, length = longest_match(in, at, &distance);
        if (length < MIN_MATCH) {
            at++;
            continue;
        }
        out = put_literals(out, in + done, at - done);
        *out++ = 128 + length - MIN_MATCH;
        *out++ = distance & 255;
        *out++ = distance >> 8;
        done = at + length;
        while (++at < done)
            if (at + MIN_MATCH <= BLOCK)
                remember(in, at);
    }
    return put_literals(out, in + done, BLOCK - done) - start;
}

static long compress_all(const unsigned char *text, struct packed *packed, int blocks)
{
    long total = 0;
    for (int b = 0; b < blocks; b++) {
        packed[b].size = compress_block(text + (size_t)b * BLOCK, packed[b].bytes);
        total += packed[b].size;
    }
    return total;
}

static int expands_to(const struct packed *p, const unsigned char *original)
{
    unsigned char block[BLOCK], *out = block;
    for (const unsigned char *in = p->bytes; in < p->bytes + p->size;) {
        int code = *in++;
        if (code < 128) {
            memcpy(out, in, code + 1);
            out += code + 1;
            in += code + 1;
        } else {
            const unsigned char *from = out - (in[0] | in[1] << 8);
            for (int n = code - 128 + MIN_MATCH; n > 0; n--)
                *out++ = *from++;
            in += 2;
        }
    }
    return out == block + BLOCK && memcmp(block, original, BLOCK) == 0;
}

int main(int argc, char **argv)
{
    int blocks = argc > 1 ? atoi(argv[1]) : 160;
    if (blocks < 1) {
        fprintf(stderr, "usage: compress [BLOCKS]\n");
        return 2;
    }
    size_t size = (size_t)blocks * BLOCK;
    unsigned char *text = malloc(size);
    struct packed *packed = malloc(blocks * sizeof *packed);
    if (!text || !packed) {
        perror("compress");
        return 1;
    }
    make_log(text, size);
    long total = compress_all(text, packed, blocks);

    int damaged = 0;
    for (int b = 0; b < blocks; b++)
        damaged += !expands_to(&packed[b], text + (size_t)b * BLOCK);
    printf("%zu bytes packed into %ld, %d blocks damaged\n", size, total, damaged);
    free(text);
    free(packed);
    return damaged != 0;
}
