/* Lists, trees and tables whose pointers nobody has attached: absent, present,
   or some of each.  Pointers that a region moves come back as the host's.  */

#include <cassert>
#include <list>
#include <openacc.h>
#include <utility>
#include <vector>

enum
{
  N = 300
};

struct node
{
  long key;
  node *next;
  long *values;
  node *child[2];
};

enum presence
{
  ABSENT,
  UNATTACHED, /* Each node is present, with the host's pointers.  */
  HALF,       /* Every other one is.  */
  ATTACHED
};

static void
enter (const std::vector<node *> &nodes, presence how)
{
  for (size_t i = 0; how != ABSENT && i < nodes.size (); i += 1 + (how == HALF))
    acc_copyin (nodes[i], sizeof (node));
  for (node *each : nodes)
    if (how == ATTACHED)
      {
        acc_copyin (each->values, 4 * sizeof (long));
        for (void *place : { (void *)&each->next, (void *)&each->values,
                             (void *)each->child, (void *)(each->child + 1) })
          acc_attach ((void **)place);
      }
}

static void
leave (const std::vector<node *> &nodes, presence how)
{
  for (node *each : nodes)
    {
      if (how == ATTACHED)
        acc_copyout (each->values, 4 * sizeof (long));
      if (acc_is_present (each, sizeof *each))
        acc_copyout (each, sizeof *each);
    }
}

static long
walk (node *head)
{
  long sum = 0;
#pragma acc kernels
  for (node *p = head; p; p = p->next) // { dg-warning "no loop of this" }
    {
      sum += p->key++;
      sum += p->values[p->key & 3]++;
    }
  return sum;
}

static long
buckets (node **heads, int count)
{
  long sum = 0;
#pragma acc parallel loop reduction(+ : sum) // { dg-parallel }
  for (int i = 0; i < count; i++)
    for (node *p = heads[i]; p; p = p->next)
      sum += p->key;
  return sum;
}

static long
descend (const node *root)
{
  long sum = 0;
#pragma acc parallel loop reduction(+ : sum) // { dg-parallel }
  for (int i = 0; i < N; i++)
    {
      const node *stack[32];
      int top = 0;
      for (stack[top++] = root; top;)
        {
          const node *p = stack[--top];
          sum += p->key == i;
          for (int side = 0; side < 2; side++)
            if (p->child[side])
              stack[top++] = p->child[side];
        }
    }
  return sum;
}

static node *
reverse (node *head)
{
  node *before[1] = { nullptr };
#pragma acc serial
  for (node *p = head, *next; p; p = next)
    {
      next = p->next;
      p->next = before[0];
      before[0] = p;
    }
  return before[0];
}

static void
lists (presence how, bool in_one_block)
{
  std::vector<node> block (N);
  std::vector<node *> nodes;
  for (int i = 0; i < N; i++)
    nodes.push_back (in_one_block ? &block[i * 7 % N] : new node);
  auto at = [&] (int i) { return i < N ? nodes[i] : nullptr; };
  for (int i = 0; i < N; i++)
    *nodes[i] = { i, at (i + 1), new long[4](), { at (2 * i + 1), at (2 * i + 2) } };

  if (in_one_block && how == UNATTACHED)
    acc_copyin (block.data (), N * sizeof (node));
  else
    enter (nodes, how);
  const long keys = N * (N - 1) / 2;
  node *heads[] = { nodes[0], nullptr, nodes[N - 1] };
  assert (descend (nodes[0]) == N);
  assert (buckets (heads, 3) == keys + N - 1);
  assert (walk (nodes[0]) == keys);
  assert (walk (nodes[0]) == keys + N);
  if (how != ATTACHED)
    {
      assert (reverse (nodes[0]) == nodes[N - 1]);
      assert (buckets (heads, 3) == 2 + keys + 2 * N);
    }
  if (in_one_block && how == UNATTACHED)
    acc_copyout (block.data (), N * sizeof (node));
  else
    leave (nodes, how);

  for (int i = 0; i < N; i++)
    {
      const long *values = nodes[i]->values;
      assert (nodes[i]->key == i + 2);
      assert (values[0] + values[1] + values[2] + values[3] == 2);
      assert (nodes[i]->next == at (how == ATTACHED ? i + 1 : i ? i - 1
                                                                : N));
    }
}

static void
library_list ()
{
  std::list<int> numbers (N, 2);
  int sum = 0;
#pragma acc serial copy(sum)
  for (int &each : numbers)
    sum += each++;
  assert (sum == 2 * N && numbers.back () == 3);
}

static long **
table (long first)
{
  long **rows = new long *[N];
  for (int i = 0; i < N; i++)
    {
      rows[i] = new long[N];
      for (int j = 0; j < N; j++)
        rows[i][j] = first + i;
    }
  return rows;
}

static void
swap_tables ()
{
  long **a = table (0), **b = table (1000), **first = a;
#pragma acc kernels // { dg-parallel }
  for (int step = 0; step < 3; step++)
    {
#pragma acc loop independent collapse(2)
      for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
          b[i][j] = a[i][j] + 1;
      std::swap (a, b);
    }
  assert (b == first && a[N - 1][N - 1] == N + 2 && b[7][0] == 9);
}

static void
swap_rows (bool is_present)
{
  long **a = table (0), **b = table (1000), *row = b[5];
#pragma acc data copy(a[:N], b[:N]) if (is_present)
  for (int step = 0; step < 3; step++)
#pragma acc parallel loop // { dg-parallel }
    for (int i = 0; i < N; i++)
      {
        std::swap (a[i], b[i]);
        a[i][i] += 10;
      }
  assert (a[5] == row && a[5][5] == 1025 && b[5][5] == 15 && b[5][6] == 5);
}

/* The last row alone was left out.  */
static void
forget_row ()
{
  long **a = table (0);
#pragma acc data copyin(a[:N])
#pragma acc data copy(a[:N - 1][:N])
#pragma acc parallel loop collapse(2) // { dg-parallel }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      a[i][j]++;
  assert (a[0][3] == 1 && a[N - 1][3] == N);
}

/* The planes are attached, but none of their rows.  */
static void
forget_level (const int *order)
{
  long **planes[2] = { table (0), table (1000) }, ***a = planes;
#pragma acc data copyin(a[:2][:N])
#pragma acc parallel loop collapse(2) // { dg-parallel }
  for (int plane = 0; plane < 2; plane++)
    for (int i = 0; i < N; i++)
      if (order[plane])
        a[plane][i][i] += order[plane];
  assert (a[0][9][9] == 10 && a[1][9][9] == 1010);
}

static void
add_above (long **a)
{
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      a[i][j] = 2 * a[i][j] + i % 2;
}

/* The overlap test's answer is kept only until the table changes.  */
static void
change_table (bool on_device)
{
  long *data = new long[N * N](), **a = new long *[N];
  for (int i = 0; i < N; i++)
    a[i] = data + i * N;
#pragma acc enter data copyin(data[:N * N])
#pragma acc enter data copyin(a[:N][:N])
  add_above (a);
  add_above (a);
  if (on_device)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      a[i] = data + i / 2 * N;
  else
    for (int i = 0; i < N; i++)
      {
        acc_detach ((void **)&a[i]);
        a[i] = data + i / 2 * N;
        acc_attach ((void **)&a[i]);
      }
  add_above (a);
#pragma acc update self(data[:N * N])
  for (int i = 0; i < N * N / 2; i++)
    assert (data[i] == (i / N % 2 ? 13 : 1));
}

int
main ()
{
  for (presence how : { ABSENT, UNATTACHED, HALF, ATTACHED })
    for (bool in_one_block : { false, true })
      lists (how, in_one_block);
  library_list ();
  swap_tables ();
  swap_rows (false);
  swap_rows (true);
  forget_row ();
  const int order[] = { 1, 1 };
  forget_level (order);
  change_table (false);
  change_table (true);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
