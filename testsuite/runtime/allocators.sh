# Data with no clause reaches the device from any allocator: the program's own,
# AddressSanitizer's, and jemalloc and tcmalloc where they are installed.
. "$top_srcdir/testsuite/lib/script.sh"

cat > program.c <<'END'
#include <assert.h>
#include <stdlib.h>
enum { N = 300 };
struct node { struct node *next; int count, *values; };

/* Recursion hides how much of the arrays it uses.  */
static int
total (int **rows, int row)
{
  return row < 0 ? 0 : rows[row][row] ^ 3 * total (rows, row - 1) % 1001;
}

int
main (void)
{
  int *table = malloc (N * sizeof *table), *large = calloc (1 << 20, sizeof *large);
  int *pick = malloc (N * sizeof *pick), **rows = malloc (8 * sizeof *rows);
  int out[N], sum = 0;
  struct node *head = NULL;
  for (int i = 0; i < N; i++)
    table[i] = 3 * i, pick[i] = i * 7 % N;
  for (int row = 0; row < 8; row++)
    {
      struct node *node = malloc (sizeof *node);
      *node = (struct node){ head, row + 1, rows[row] = calloc (row + 1, sizeof (int)) };
      rows[row][row] = row + 1;
      head = node;
    }
  for (int turn = 0; turn < 3; turn++)
    {
#pragma acc parallel loop
      for (int i = 0; i < N; i++)
        large[1000 * pick[i]] += table[pick[i]] + table[pick[i] ^ (i & 1)];
#pragma acc parallel loop
      for (int i = 0; i < N; i++)
        out[i] = total (rows, i % 8);
#pragma acc parallel loop reduction(+ : sum)
      for (int i = 0; i < N; i++)
        for (struct node *node = head; node; node = node->next)
          for (int k = 0; k < node->count; k++)
            sum += node->values[k];
    }
  assert (large[7000] == 117 && out[15] == total (rows, 7) && sum == 108 * N);
  return 0;
}
END
cat > arena.c <<'END'
#include <string.h>
#include <sys/mman.h>

/* Blocks are never used again, and lie in far more memory than sim copies.  */
void *
memalign (size_t alignment, size_t bytes)
{
  static char *_Atomic next;
  if (!next)
    next = mmap (0, 8L << 30, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  size_t end = (size_t)(next += bytes + alignment + 16);
  size_t *block = (size_t *)((end - bytes) & -alignment);
  block[-1] = bytes;
  return block;
}
void *aligned_alloc (size_t alignment, size_t bytes) { return memalign (alignment, bytes); }
int posix_memalign (void **block, size_t alignment, size_t bytes) { return !(*block = memalign (alignment, bytes)); }
void *malloc (size_t bytes) { return memalign (16, bytes); }
void *calloc (size_t count, size_t bytes) { return memalign (16, count * bytes); }
void free (void *block) {}
void *
realloc (void *old, size_t bytes)
{
  size_t had = old ? ((size_t *)old)[-1] : 0;
  return memcpy (memalign (16, bytes), old, had < bytes ? had : bytes);
}
END
$CC $ACC -O2 -c program.c
$CC -fopenacc program.o -o plain
run_everywhere plain
$CC -fopenacc program.o arena.c -o own
run_everywhere own
for library in libjemalloc.so.2 libtcmalloc_minimal.so.4; do
  $CC -fopenacc program.o -Wl,--no-as-needed -l:$library -o other 2> /dev/null || continue
  run_everywhere other
done
$CC -fopenacc -fsanitize=address program.o -o sanitized 2> /dev/null || exit 0
export ASAN_OPTIONS=detect_leaks=0:protect_shadow_gap=0
run_everywhere sanitized

# SPDX-License-Identifier: GPL-3.0-or-later
