/* A claim is checked twice: by the compiler as a static assertion, and by the parser, which has to fold it to 1. */
void claim(int);

#define HOLDS(condition) do { _Static_assert(condition, #condition); claim(condition); } while (0)
#define HAS_TYPE(expression, type) HOLDS(__builtin_types_compatible_p(__typeof__(expression) *, __typeof__(type) *))
