/* The commonest words of a text, counted in a chained hash table that grows.

   Most of this program is not parallel as written, and advise should say why: the scan in
   count_words carries its cursor and the table, and make_text its random seed. The loop of
   count_letters is a reduction (+) on a histogram, and fold_case is a doall.

   Usage: wordfreq [WORDS] */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VOCABULARY = 30000, MAX_WORD = 15, SHOWN = 8 };

struct entry {
    struct entry *next;
    unsigned hash;
    int count;
    char word[];
};

struct table {
    struct entry **buckets;
    size_t capacity, used;
};

static void *checked(void *allocation)
{
    if (!allocation) {
        perror("wordfreq");
        exit(1);
    }
    return allocation;
}

/* Sentences of made-up words, a few of them common and most of them rare. */
static char *make_text(int words)
{
    static const char *const syllables[] = {"ta", "ne", "so", "ri",  "an", "el", "ko", "mu",
                                            "de", "is", "va", "ter", "on", "li", "pe", "sha"};
    char *text = checked(malloc((size_t)words * (MAX_WORD + 2) + 1)), *out = text;
    unsigned seed = 7;
    for (int i = 0; i < words; i++) {
        seed = seed * 69069u + 1;
        char *start = out;
        for (unsigned id = 1 + ((seed >> 8) % VOCABULARY >> (seed >> 28)); id; id /= 16)
            for (const char *s = syllables[id % 16]; *s; s++)
                *out++ = *s;
        if (i % 11 == 0)
            *start = toupper((unsigned char)*start);
        if (i % 11 == 10)
            *out++ = '.';
        *out++ = ' ';
    }
    *out = '\0';
    return text;
}

static void fold_case(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text[i] = tolower((unsigned char)text[i]);
}

static void count_letters(const char *text, size_t length, long counts[256])
{
    for (size_t i = 0; i < length; i++)
        counts[(unsigned char)text[i]]++;
}

static void grow(struct table *t)
{
    size_t capacity = t->capacity ? 2 * t->capacity : 64;
    struct entry **buckets = checked(calloc(capacity, sizeof *buckets));
    for (size_t b = 0; b < t->capacity; b++) {
        for (struct entry *e = t->buckets[b], *next; e; e = next) {
            next = e->next;
            e->next = buckets[e->hash & (capacity - 1)];
            buckets[e->hash & (capacity - 1)] = e;
        }
    }
    free(t->buckets);
    t->buckets = buckets;
    t->capacity = capacity;
}

static struct entry *find_or_add(struct table *t, const char *word, size_t length)
{
    unsigned hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)word[i]) * 16777619u;
    if (t->used == t->capacity)
        grow(t);

    struct entry **bucket = &t->buckets[hash & (t->capacity - 1)], *e;
    for (e = *bucket; e; e = e->next)
        if (e->hash == hash && strncmp(e->word, word, length) == 0 && !e->word[length])
            return e;
    e = checked(calloc(1, sizeof *e + length + 1));
    memcpy(e->word, word, length);
    e->hash = hash;
    e->next = *bucket;
    t->used++;
    return *bucket = e;
}

static void count_words(struct table *t, const char *cursor)
{
    while (*cursor) {
        const char *start = cursor;
        while (isalpha((unsigned char)*cursor))
            cursor++;
        if (cursor > start)
            find_or_add(t, start, cursor - start)->count++;
        else
            cursor++;
    }
}

static int commonest_first(const void *left, const void *right)
{
    const struct entry *a = *(struct entry *const *)left, *b = *(struct entry *const *)right;
    return a->count != b->count ? b->count - a->count : strcmp(a->word, b->word);
}

int main(int argc, char **argv)
{
    int words = argc > 1 ? atoi(argv[1]) : 2000000;
    if (words < 1) {
        fprintf(stderr, "usage: wordfreq [WORDS]\n");
        return 2;
    }
    char *text = make_text(words);
    size_t length = strlen(text), n = 0;
    long letters[256] = {0};
    struct table table = {0};
    fold_case(text, length);
    count_letters(text, length, letters);
    count_words(&table, text);

    struct entry **sorted = checked(malloc(table.used * sizeof *sorted));
    for (size_t b = 0; b < table.capacity; b++)
        for (struct entry *e = table.buckets[b]; e; e = e->next)
            sorted[n++] = e;
    qsort(sorted, n, sizeof *sorted, commonest_first);

    printf("%zu bytes, %ld sentences, %zu different words\n", length, letters['.'], n);
    for (size_t i = 0; i < n && i < SHOWN; i++)
        printf("%8d %s\n", sorted[i]->count, sorted[i]->word);
    for (size_t i = 0; i < n; i++)
        free(sorted[i]);
    free(sorted);
    free(table.buckets);
    free(text);
    return 0;
}
