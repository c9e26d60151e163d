/* Where subscripts are loaded, their data says what is copied: no neighbour is
   taken for the array, and nothing that lies around it moves.
   { dg-all-parallel }  */

#include <acc_prof.h>
#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum
{
  N = 400,
  KINDS = 16,
  ROWS = 40
};

static size_t uploaded;

static void
count (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  uploaded += event->data_event.bytes;
}

/* Since the last call, at most COUNT doubles went to the device.  */
static void
moved_at_most (size_t count)
{
  assert (uploaded <= count * sizeof (double));
  uploaded = 0;
}

struct particle
{
  double place;
  short cell;
};

int
main (void)
{
  /* All of these are cut from one block, as a pool allocator does.  */
  double *pool = calloc (100 * N, sizeof *pool);
  double *weight = pool + N, *field = weight + KINDS, *bins = field + N;
  double *rows[ROWS];
  int *kind = malloc (N * sizeof *kind), starts[ROWS + 1];
  struct particle particles[N];
  for (int index = 0; index < N; index++)
    {
      weight[index % KINDS] = index % KINDS + 1;
      kind[index] = index * 5 % KINDS;
      particles[index] = (struct particle){ index * 0.01, index % 7 - 3 };
      starts[index / 10 + 1] = index + 1;
      rows[index / 10] = pool + (index / 10 + 10) * N;
    }
  starts[0] = 0;
#pragma acc enter data copyin(field[0:N], kind[0:N], particles, starts)
  acc_prof_register (acc_ev_enqueue_upload_start, count, acc_reg);

#pragma acc parallel loop
  for (int index = 0; index < N; index++)
    field[index] = weight[kind[index]];
  moved_at_most (KINDS);

  /* The device's subscripts count, and not the host's.  */
#pragma acc parallel loop
  for (int index = 0; index < N; index++)
    kind[index] = index % 2 ? -1000000 : 20 + kind[index];
#pragma acc parallel loop
  for (int index = 0; index < N; index++)
    if (kind[index] >= 0)
      field[index] += weight[kind[index] - 20];
  moved_at_most (20 + KINDS);

  /* Rows of a sparse matrix, by way of a member.  */
  double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int row = 0; row < ROWS; row++)
    for (int at = starts[row]; at < starts[row + 1]; at++)
      sum += weight[3 + particles[at].cell];
  assert (sum == 1597);
  moved_at_most (7);

#pragma acc parallel loop
  for (int index = 0; index < N; index++)
#pragma acc atomic
    bins[(int)floor (particles[index].place * 2 + 0.25)] += 1;
  assert (bins[0] == 38 && bins[7] == 50 && bins[8] == 12);
  moved_at_most (11);

  /* Each pointee of a table.  */
  for (int row = 0; row < ROWS; row++)
    rows[row] += row * N;
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row += 11)
    rows[row][particles[row].cell + 3] = row;
  assert (rows[11][4] == 11 && rows[33][5] == 33);
  uploaded = 0;

  /* The region changes its subscripts before it uses them.  */
  int order[N] = { 0 };
#pragma acc kernels
  {
    for (int index = 0; index < N; index++)
      order[index] += N - 1 - index;
#pragma acc loop independent
    for (int index = 0; index < N; index++)
      bins[order[index]] = index;
  }
  assert (bins[0] == N - 1 && bins[N - 2] == 1);

#pragma acc exit data copyout(field[0:N])
  for (int index = 0; index < N; index++)
    assert (field[index] == (2 - index % 2) * (index * 5 % KINDS + 1));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
