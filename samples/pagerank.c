/* PageRank of a web-like graph, stored as compressed sparse rows of incoming links.

   advise should find that both loops over pages in iterate are reductions (+), for all their
   indirect reads. In build_graph, counting the links is a reduction (+) on arrays, but the prefix
   sum and the placing of the links, which look much the same, are sequential. So is the loop that
   calls iterate.

   Usage: pagerank [PAGES] */

#include <stdio.h>
#include <stdlib.h>

#define LINKS_PER_PAGE 12
#define DAMPING 0.85
#define ROUNDS 25

struct link {
    int from, to;
};

struct graph {
    int pages;
    int *first; /* the links to page p are sources[first[p]] up to sources[first[p + 1]] */
    int *sources;
    int *out_degree;
};

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        fprintf(stderr, "pagerank: out of memory\n");
        exit(1);
    }
    return memory;
}

/* Half of the links copy the target of an earlier one, so popular pages get more popular. */
static struct link *crawl(int pages, int count)
{
    struct link *links = zeroed(count, sizeof *links);
    unsigned long long state = 42;
    for (int i = 0; i < count; i++) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        unsigned pick = state >> 33;
        links[i].from = (state >> 12 & 0xffffff) % (pages - pages / 20);
        links[i].to = i > 0 && pick % 2 ? links[pick / 2 % i].to : (int)(pick / 2 % pages);
    }
    return links;
}

static struct graph build_graph(int pages, const struct link *links, int count)
{
    struct graph g = {pages, zeroed(pages + 1, sizeof(int)), zeroed(count, sizeof(int)),
                      zeroed(pages, sizeof(int))};
    for (int i = 0; i < count; i++) {
        g.first[links[i].to + 1]++;
        g.out_degree[links[i].from]++;
    }
    for (int p = 0; p < pages; p++)
        g.first[p + 1] += g.first[p];

    int *placed = zeroed(pages, sizeof *placed);
    for (int i = 0; i < count; i++) {
        int to = links[i].to;
        g.sources[g.first[to] + placed[to]++] = links[i].from;
    }
    free(placed);
    return g;
}

/* One round; returns how much rank moved. Pages without links share theirs among all. */
static double iterate(const struct graph *g, double *rank, double *share)
{
    double dangling = 0, moved = 0;
    for (int p = 0; p < g->pages; p++) {
        if (g->out_degree[p] > 0)
            share[p] = rank[p] / g->out_degree[p];
        else
            dangling += rank[p];
    }
    double base = (1 - DAMPING + DAMPING * dangling) / g->pages;
    for (int p = 0; p < g->pages; p++) {
        double incoming = 0;
        for (int k = g->first[p]; k < g->first[p + 1]; k++)
            incoming += share[g->sources[k]];
        double next = base + DAMPING * incoming;
        moved += next > rank[p] ? next - rank[p] : rank[p] - next;
        rank[p] = next;
    }
    return moved;
}

int main(int argc, char **argv)
{
    int pages = argc > 1 ? atoi(argv[1]) : 120000;
    if (pages < 1 || pages > 10000000) {
        fprintf(stderr, "usage: pagerank [PAGES, at most 10000000]\n");
        return 2;
    }
    struct link *links = crawl(pages, pages * LINKS_PER_PAGE);
    struct graph g = build_graph(pages, links, pages * LINKS_PER_PAGE);
    free(links);

    double *rank = zeroed(pages, sizeof *rank), *share = zeroed(pages, sizeof *share);
    for (int p = 0; p < pages; p++)
        rank[p] = 1.0 / pages;
    double moved = 0;
    for (int round = 0; round < ROUNDS; round++)
        moved = iterate(&g, rank, share);

    int top = 0;
    for (int p = 1; p < pages; p++)
        if (rank[p] > rank[top])
            top = p;
    printf("page %d leads with %d links and rank %.8f; the ranks %s\n", top,
           g.first[top + 1] - g.first[top], rank[top],
           moved < 1e-9 ? "have settled" : "still move");
    free(rank);
    free(share);
    free(g.first);
    free(g.sources);
    free(g.out_degree);
    return 0;
}
