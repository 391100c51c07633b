/* Folding, and the lengths that initializers give. */
#include "claims.h"

enum { A = 5, B, C = B * 2, D = sizeof(long[C]) };
struct point { int x, y; };
extern short later[];
short later[7];
extern short later[];

void folding(void)
{
    HOLDS(D == 96);
    HOLDS(-7 / 2 == -3 && -7 % 2 == -1);
    HOLDS((-1 < 1u) == 0 && -1L < 1u);
    HOLDS(-1u >> 31 == 1 && -8 >> 1 == -4);
    HOLDS(~0UL / 2 == 0x7FFFFFFFFFFFFFFF);
    HOLDS((unsigned char)300 == 44 && (signed char)200 == -56 && (_Bool)256 == 1);
    HOLDS(010 + 0b11 + 0x10 == 27);
    HOLDS('\n' == 10 && '\e' == 27 && 'ab' == 0x6162 && L'é' == 0xE9 && '\377' == (char)255);
    HOLDS((0 ? 1 / 0 : 4 ?: 9) == 4);
    HOLDS((6 & 3 | 8 ^ 1) == 11 && 1 + 2 * 3 << 1 == 14 && 8 - 2 - 1 == 5);
    HOLDS(sizeof(int) * 2 == 8 && sizeof(char){0} == 1);
    HOLDS(_Generic(1.0f, double: 0, float: 1, default: 0) && _Generic("", const char *: 0, default: 1));
    HOLDS(__builtin_choose_expr(A > B, 0.5, 1));
}

void lengths(void)
{
    char plain[] = "abc", braced[] = {"abcd"};
    char rows[][4] = {"a", "b"};
    int sparse[] = {1, [8] = 2, 3, [2 ... 4] = 0};
    struct point points[] = {{1, 2}, [3].y = 1};

    HAS_TYPE(plain, char[4]);
    HAS_TYPE(braced, char[5]);
    HAS_TYPE(rows, char[2][4]);
    HOLDS(sizeof sparse == 40);
    HAS_TYPE(points, struct point[4]);
    HOLDS((sizeof (long[]){1, 2, 3} == 24));
    HOLDS(sizeof later == 14);
}
