/* Data with no clause: what is copied, and in which direction.
   { dg-all-parallel } */

#include <cassert>
#include <cstdlib>
#include <cstring>
#include <openacc.h>
#include <sys/mman.h>
#include <unistd.h>

const int n = 500;

/* The COUNT elements before a page that cannot be read.  */
static int *
before_hole (int count)
{
  size_t page = getpagesize ();
  char *memory = (char *)mmap (nullptr, 3 * page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (memory + 2 * page, page, PROT_NONE);
  int *start = (int *)(memory + 2 * page) - count;
  for (int i = 0; i < count; i++)
    start[i] = i;
  return start;
}

/* Elements that are not surely written keep their values.  */
static void
partly_written (int *a, int rows, int length, int skipped)
{
#pragma acc kernels
  for (int i = 0; i < n / 2; i++)
    a[2 * i + 1] = -1;
  assert (a[n - 2] == n - 2 && a[n - 1] == -1);
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    if (i != skipped)
      a[i] = i + 1;
  assert (a[skipped] == skipped && a[1] == 2);
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < length; j++)
      a[i * (n / rows) + j] = 0;
  assert (a[length] == length + 1 && a[n / rows] == 0);
}

/* A bound may reach past the array, where a condition keeps the loop out.  */
static void
guarded (int *a, const int *b, const int *absent)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] = (b[i] < n - 9 ? b[i + 9] : 0) + (absent ? absent[i] : 0);
  assert (a[0] == 9 && a[n - 1] == 0);
}

static void
indirect (const int *index)
{
  int *heap = new int[n](), stack[n], *on_stack = stack;
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    heap[index[n - 1 - i]] = on_stack[index[i]] = i;
  assert (heap[0] == n - 1 && stack[7] == 7);
  delete[] heap;
}

static void present (int *a, int *b)
{
#pragma acc enter data copyin(a[:n])
#pragma acc kernels
  for (int i = 9; i < n; i++)
    a[i] = -i;
  bool is_shared = acc_deviceptr (a) == a;
  assert (a[9] == (is_shared ? -9 : 9));
#pragma acc kernels
  for (int i = 0; i < n; i++)
    b[i] = a[i];
  assert (b[8] == 8 && b[9] == -9);
#pragma acc exit data delete(a[:n])
}

/* Code between the nests sees what the device wrote, and the reverse.  */
static void
between (int *a, int *b)
{
  int steps = 0;
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      b[i] = a[i] + 1;
    int most = b[n - 1];
    while (most > 100)
      {
        most = 0;
        for (int i = 0; i < n; i++)
          b[i] /= 2, most = b[i] > most ? b[i] : most;
        steps++;
      }
    if (steps == 3)
      for (int i = most; i < n; i++)
        a[i] = most;
  }
  assert (steps == 3 && a[61] == 61 && a[n - 1] == 62);
}

/* Only one iteration updates the element, so that is no reduction.  */
static void
first_only (int *a)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      if (i == 0)
        a[i] += 5;
      a[i] *= 2;
    }
  assert (a[0] == 10);
}

int
main ()
{
  partly_written (before_hole (n), 20, 24, 76);
  guarded (before_hole (n), before_hole (n), nullptr);
  indirect (before_hole (n));
  present (before_hole (n), before_hole (n));
  int *heap = (int *)memcpy (malloc (n * sizeof (int)), before_hole (n), n * sizeof (int));
  between (heap, before_hole (n));
  first_only (before_hole (n));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
