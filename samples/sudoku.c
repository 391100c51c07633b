/* Makes Sudoku puzzles and grades them, by recursive backtracking on bit masks.

   advise should find that the loop over puzzles in main is a reduction (+, and a histogram in
   grades), since each puzzle has its own board and seed. The loops inside are sequential: they
   leave early, or try one move after another on the same board.

   Usage: sudoku [PUZZLES] */

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 9, CELLS = SIDE * SIDE, ALL_DIGITS = 0x1ff, GRADES = 4 };

struct board {
    unsigned short cell[CELLS]; /* the bit of the digit, or 0 when empty */
    unsigned short row[SIDE], column[SIDE], box[SIDE];
    long moves;
};

static int box_of(int cell)
{
    return cell / 27 * 3 + cell % SIDE / 3;
}

/* Puts the digit in the cell, or takes it out again. */
static void toggle(struct board *b, int cell, unsigned digit)
{
    b->cell[cell] ^= digit;
    b->row[cell / SIDE] ^= digit;
    b->column[cell % SIDE] ^= digit;
    b->box[box_of(cell)] ^= digit;
}

static unsigned candidates(const struct board *b, int cell)
{
    return ALL_DIGITS & ~(b->row[cell / SIDE] | b->column[cell % SIDE] | b->box[box_of(cell)]);
}

/* The empty cell with the fewest candidates, or -1 on a full board. */
static int tightest_cell(const struct board *b)
{
    int best = -1, fewest = SIDE + 1;
    for (int cell = 0; cell < CELLS; cell++) {
        if (b->cell[cell])
            continue;
        int count = __builtin_popcount(candidates(b, cell));
        if (count <= 1)
            return cell;
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

/* Counts the solutions, up to the limit, and leaves the cells as they were. */
static int count_solutions(struct board *b, int limit)
{
    int cell = tightest_cell(b), found = 0;
    if (cell < 0)
        return 1;
    for (unsigned rest = candidates(b, cell); rest && found < limit; rest &= rest - 1) {
        unsigned digit = rest & -rest;
        b->moves++;
        toggle(b, cell, digit);
        found += count_solutions(b, limit - found);
        toggle(b, cell, digit);
    }
    return found;
}

static void shuffle(int *items, int n, unsigned *seed)
{
    for (int i = 0; i < n; i++) {
        *seed = *seed * 214013u + 2531011u;
        int j = (*seed >> 16) % (i + 1);
        items[i] = i;
        items[i] = items[j];
        items[j] = i;
    }
}

/* Starts from a full board, and takes away every clue that a unique solution can do without. */
static int make_puzzle(struct board *b, unsigned seed)
{
    int digits[SIDE], order[CELLS], clues = CELLS;
    shuffle(digits, SIDE, &seed);
    shuffle(order, CELLS, &seed);
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / SIDE;
        toggle(b, cell, 1u << digits[(row * 3 + row / 3 + cell) % SIDE]);
    }
    for (int i = 0; i < CELLS; i++) {
        unsigned digit = b->cell[order[i]];
        toggle(b, order[i], digit);
        if (count_solutions(b, 2) == 1)
            clues--;
        else
            toggle(b, order[i], digit);
    }
    return clues;
}

static int grade(struct board *b)
{
    b->moves = 0;
    count_solutions(b, 2);
    return b->moves < 100 ? 0 : b->moves < 300 ? 1 : b->moves < 1000 ? 2 : 3;
}

int main(int argc, char **argv)
{
    static const char *const names[GRADES] = {"easy", "medium", "hard", "fiendish"};
    int puzzles = argc > 1 ? atoi(argv[1]) : 120;
    if (puzzles < 1) {
        fprintf(stderr, "usage: sudoku [PUZZLES]\n");
        return 2;
    }
    long clues = 0;
    int grades[GRADES] = {0};
    for (int i = 0; i < puzzles; i++) {
        struct board board = {0};
        clues += make_puzzle(&board, 977u * i + 5);
        grades[grade(&board)]++;
    }
    printf("%d puzzles with %.2f clues on average\n", puzzles, (double)clues / puzzles);
    for (int g = 0; g < GRADES; g++)
        printf("%5d %s\n", grades[g], names[g]);
    return 0;
}
