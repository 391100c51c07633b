long sound(int n)
{
    if (n < 2)
        return n;
    return sound(n - 1) + sound(n - 2);
}
