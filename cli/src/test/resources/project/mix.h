void fill(int *values, int count);
unsigned mix(int value);
