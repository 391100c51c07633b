/* Only the first thread is traced, so what other threads run or may read is not known. */
#include <pthread.h>
#include <stdio.h>

#define N 10

static int theirs[N], ours[N], scratch[2];
static volatile int gain = 2;

static void *work(void *unused)
{
    for (int i = 0; i < N; i++) // expect: undecided because(ran-untraced)
        theirs[i] = i;
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, NULL))
        return 1;
    for (int i = 0; i < N; i++) // expect: doall
        ours[i] = i * 3;
    for (int i = 0; i < N; i++) { // expect: undecided because(unseen-reads)
        scratch[i % 2] = i;
        ours[i] += scratch[i % 2];
    }
    for (int i = 0; i < N; i++) // expect: undecided because(other-threads)
        ours[i] *= gain;
    pthread_join(thread, NULL);
    printf("%d %d\n", theirs[N - 1], ours[N - 1]);
    return 0;
}
