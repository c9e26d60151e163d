/* What each data clause moves, seen through updates alone.
   { dg-devices sim nvidia } */
#include <assert.h>
#include <openacc.h>
#include <stdlib.h>

enum
{
  N = 16
};

static const int table[4] = { 1, 2, 3, 4 };
static int calls;

static void
fill (int *array, int count, int value)
{
  for (int index = 0; index < count; index++)
    array[index] = value;
}

static int
on_device (int *host)
{
  int value;
  acc_memcpy_from_device (&value, acc_deviceptr (host), sizeof value);
  return value;
}

static int
two (void)
{
  calls++;
  return 2;
}

static int
leaves_early (int *heap, int way)
{
  for (int round = 0; round < 1; round++)
#pragma acc data copy(heap[0:N])
    {
      heap[0] = -1;
      if (way == 0)
        return acc_is_present (heap, sizeof *heap);
      if (way == 1)
        break;
      goto out;
    }
out:
  return 1;
}

static void
unwinding (int *heap)
{
  fill (heap, N, 5);
  for (int way = 0; way < 3; way++)
    assert (leaves_early (heap, way) && heap[0] == 5
            && !acc_is_present (heap, sizeof *heap));
}

static void
modifiers (int *heap, int never)
{
  fill (heap, N, 7);
#pragma acc data copyout(zero: heap[two():two()]) copy(table)
  assert (!acc_is_present (heap, sizeof *heap) && on_device (heap + 3) == 0);
  assert (calls == 2 && heap[1] == 7 && heap[2] == 0 && heap[4] == 7);

  /* Two clauses act as one copy.  */
#pragma acc data copyout(heap[0:N]) copyin(heap[0:N]) present(heap[0:N])
  heap[0] = 1;
  assert (heap[0] == 7);

#pragma acc data copy(heap[0:N]) if (never)
  assert (!acc_is_present (heap, sizeof *heap));
#pragma acc data no_create(heap[0:N])
  assert (!acc_is_present (heap, sizeof *heap));
#pragma acc update self(heap[0:N]) if_present

#pragma acc enter data copyin(heap[0:N]) async(1)
#pragma acc enter data copyin(heap[0:N]) wait(1)
  heap[0] = 1;
#pragma acc exit data copyout(heap[0:N]) finalize async(2)
#pragma acc wait(2)
  assert (heap[0] == 7 && !acc_is_present (heap, sizeof *heap));

  /* A pointer without a section stands for its target.  */
#pragma acc enter data copyin(heap[0:N])
  heap[N - 1] = 1;
#pragma acc data present(heap)
  {
  }
#pragma acc exit data copyout(heap)
  assert (heap[N - 1] == 7 && !acc_is_present (heap, sizeof *heap));
}

static void
sections (int rows, int columns)
{
  int grid[rows][columns];
  fill (&grid[0][0], rows * columns, 1);
#pragma acc data copyin(grid)
  {
    fill (&grid[0][0], rows * columns, 2);
#pragma acc update self(grid[1:2][2:])
  }
#pragma acc data copyout(zero: grid[3:][:2])
  {
  }
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      assert (grid[row][column]
              == (row >= 3 && column < 2               ? 0
                  : row >= 1 && row < 3 && column >= 2 ? 1
                                                       : 2));
}

static void
addresses (int *heap, int never)
{
  int fixed[N];
  struct
  {
    int *cell;
  } record = { heap };
  int *seen[4];
#pragma acc data create(heap[4:4], fixed)
  {
#pragma acc host_data use_device(heap, fixed)
    {
      int *local = heap + 4;
      seen[0] = local;
      seen[1] = &fixed[3];
    }
#pragma acc host_data use_device(record.cell)
    seen[2] = record.cell + 5;
#pragma acc host_data use_device(fixed) if (never)
    seen[3] = fixed;
    assert (seen[0] == acc_deviceptr (heap + 4) && seen[2] == seen[0] + 1);
    assert (seen[1] == acc_deviceptr (fixed + 3) && seen[3] == fixed);
  }
#pragma acc host_data use_device(heap) if_present
  seen[0] = heap;
  assert (seen[0] == heap);
}

int
main (int count, char **arguments)
{
  int *heap = malloc (N * sizeof *heap);
  unwinding (heap);
  modifiers (heap, count > 1);
  sections (4 + count, 5 + count);
  addresses (heap, count > 1);
  free (heap);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
