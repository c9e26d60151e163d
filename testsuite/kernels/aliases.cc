/* Pointers that cannot alias need no test.  The others get one, and the
   sequential answer when it fails.
   { dg-options "-fplugin-arg-accplug-info" } */

#include "support/twice.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

static void
may_alias (int n, long *a, const long *b)
{
#pragma acc kernels           // { dg-parallel }
  for (int i = 0; i < n; i++) // { dg-message "parallel.*do not overlap" }
    a[i] = b[i] + 1;
}

static void
parameters (int n, long *__restrict a, const long *b)
{
#pragma acc kernels           // { dg-parallel }
  for (int i = 0; i < n; i++) // { dg-bogus "overlap" }
    a[i] = b[i] + 1;
}

static void
locals (int n, long *to, const long *from)
{
  long *__restrict a = to;
  const long *__restrict b = from;
#pragma acc kernels           // { dg-parallel }
  for (int i = 0; i < n; i++) // { dg-bogus "overlap" }
    a[i] = b[i] + 1;
}

static void
based_on_restrict (int n, long *__restrict a, int by)
{
  const long *behind = a - by;
#pragma acc kernels // { dg-parallel }
  for (int i = by; i < n; i++)
    a[i] = behind[i] + 1;
}

static void
walking_from_restrict (int n, long *__restrict a)
{
  long *next = a;
#pragma acc kernels // { dg-parallel }
  {
    for (int i = 0; i < n; i++)
      *next++ = i + 7;
    a[n] = a[0];
  }
}

struct fields
{
  long *__restrict a, *__restrict b;
  int n;

  void
  step ()
  {
#pragma acc kernels             // { dg-parallel }
    for (int i = 0; i < n; i++) // { dg-bogus "overlap" }
      a[i] = b[i] + 1;
  }
};

static long first[300], second[300];

static void
objects ()
{
  long local[300];
  std::copy (B, B + 300, second);
#pragma acc kernels             // { dg-parallel }
  for (int i = 0; i < 300; i++) // { dg-bogus "overlap" }
    first[i] = local[i] = second[299 - i];
  *A = first[7] + local[9];
}

template <class T>
struct view
{
  T *data;
  std::size_t rows, columns;
  T &
  operator() (std::size_t i, std::size_t j) const
  {
    return data[i * columns + j];
  }
};

template <class T>
static void
accessors (const view<T> &a, const view<T> &b)
{
#pragma acc kernels // { dg-parallel }
  for (std::size_t i = 1; i < a.rows; i++)
    for (std::size_t j = 0; j < a.columns; j++)
      a (i, j) = std::max (b (i - 1, j), b (i, j)) + 1;
}

static void
containers (std::vector<long> &a, const std::vector<long> &b)
{
  std::array<long, 4> weights = { 1, 2, 3, 4 };
  std::unique_ptr<long[]> c (new long[b.size ()]);
  auto weigh = [&] (std::size_t i) { return weights[i % 4] * b[i]; };
  long sum = 0, most = 0;
#pragma acc kernels // { dg-parallel }
  for (std::size_t i = 0; i < a.size (); i++)
    a[i] = c[i] = weigh (i);
#pragma acc kernels // { dg-parallel }
  for (long value : a)
    sum += value, most = std::max (most, value);
#pragma acc kernels // { dg-parallel }
  for (auto at = a.begin (); at != a.end (); ++at)
    *at += sum;
  std::copy (a.begin (), a.end (), A);
  D[0] = most, D[1] = c[7];
}

/* The loop changes the factor and the bound that it reads.  */
static void
scalar_in_array (long *a, const long *factor, const long *count)
{
#pragma acc kernels
  for (long i = 0; i < *count; i++)
    a[i] += *factor;
}

static void
reference_into_array (int n, long *a, const long &factor)
{
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < n; i++)
    a[i] += factor;
}

static void
bytes (int n, long *a, const unsigned char *b)
{
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 1;
}

static void
swapped (int n, long *now, long *next)
{
#pragma acc kernels // { dg-parallel }
  for (int sweep = 0; sweep < 3; sweep++)
    {
      for (int i = 1; i < n; i++)
        next[i] = now[i - 1] + now[i];
      std::swap (now, next);
    }
  *D = now[5];
}

int
main ()
{
  for (int by : { 0, 1, -1, 299, 300, -300, int (PART) })
    {
      TWICE (may_alias (300, B + by, B));
      TWICE (accessors<long> ({ B + by, 9, N }, { B, 9, N }));
      TWICE (bytes (300, B + by, (unsigned char *)B));
      TWICE (reference_into_array (300, B, B[by]));
      TWICE (scalar_in_array (B, B + by, A + 1));
      TWICE (swapped (300, B, B + by));
#pragma acc data copy(A[:0])
      TWICE (may_alias (0, B + by, B));
    }
  TWICE (parameters (300, A, B));
  TWICE (locals (300, A, B));
  TWICE (based_on_restrict (300, A, 1));
  TWICE (based_on_restrict (300, A, 200));
  TWICE (walking_from_restrict (300, A));
  TWICE (fields{ A, B, 300 }.step ());
  TWICE (objects ());
  std::vector<long> a (300), b (B, B + 300);
  TWICE (containers (a, b));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
