/* Private copies of each kind of C and C++ object, at each level.  */

#include <array>
#include <cassert>
#include <complex>
#include <cstring>
#include <vector>

#define ACC(...) _Pragma (#__VA_ARGS__)

const int n = 70;
static long out[n][n];

static void
expect (long added)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        assert (out[i][j] == i * (n - 1 - j) + added);
        out[i][j] = -1;
      }
}

/* Each iteration fills its copy of w, and reads it backwards.  */
#define USE(inner)                                                        \
  for (int i = 0; i < n; i++)                                             \
    {                                                                     \
      inner for (int j = 0; j < n; j++) w[first + j] = i * j;             \
      inner for (int j = 0; j < n; j++) out[i][j] = w[first + n - 1 - j]; \
    }                                                                     \
  expect (0)

#define AT_EACH_LEVEL(item)                                         \
  w[first] = 99;                                                    \
  ACC (acc parallel loop gang vector private (item))                 \
  USE (ACC (acc loop seq));                                         \
  ACC (acc parallel loop gang private (item))                        \
  USE (ACC (acc loop vector));                                      \
  ACC (acc parallel loop gang worker private (item) num_workers (3)) \
  USE (ACC (acc loop vector));                                      \
  ACC (acc parallel num_gangs (3) private (item))                    \
  ACC (acc loop gang)                                               \
  USE (ACC (acc loop worker vector));                               \
  ACC (acc kernels loop independent private (item))                  \
  USE ();                                                           \
  assert (w[first] == 99)

template <int size>
static void
fixed ()
{
  const int first = size - n;
  long w[size];
  AT_EACH_LEVEL (w); // { dg-parallel }
}

static void
sized_at_run_time (int size)
{
  int first = size - n;
  float w[size];
  AT_EACH_LEVEL (w); // { dg-parallel }
}

static void
subarray (short *w, int first)
{
  AT_EACH_LEVEL (w [first:n]); // { dg-parallel }
}

static void
containers ()
{
  const int first = 0;
  {
    std::array<int, n> w;
    AT_EACH_LEVEL (w); // { dg-parallel }
  }
  std::vector<int> w (n);
#pragma acc parallel loop private(w[0:n]) // { dg-parallel }
  USE ();
#pragma acc parallel loop firstprivate(w) // { dg-parallel }
  USE ();
  assert (w[n - 1] == 0);
  std::vector<long> grown;
#pragma acc parallel loop private(grown) // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      grown.clear ();
      for (int j = 0; j < n; j++)
        grown.push_back (i * j);
      for (int j = 0; j < n; j++)
        out[i][j] = grown[n - 1 - j];
    }
  expect (0);
}

static void
rows (int size)
{
  int w[2][size], *pointers[] = { w[0], w[1] }, **heap = pointers;
#pragma acc parallel loop private(w) // { dg-parallel }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      w[j % 2][j] = i, out[i][j] = w[j % 2][j] * (n - 1 - j);
  expect (0);
  w[1][n - 1] = 99;
#pragma acc parallel loop private(heap[0:2][0:size]) // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < n; j++)
        heap[j % 2][j] = i * j;
      for (int j = 0; j < n; j++)
        out[i][n - 1 - j] = heap[j % 2][j];
    }
  expect (0);
  assert (w[1][n - 1] == 99);
}

struct counted
{
  int *alive, start;
  counted () : alive (nullptr), start (4) {}
  counted (const counted &other) : alive (other.alive), start (other.start + 1) {}
  ~counted ()
  {
    if (alive)
#pragma acc atomic
      ++*alive;
  }
};

static void
constructors ()
{
  counted object, pair[2];
  object.start = pair[1].start = 10;
  int destroyed = 0, *counter = &destroyed;
#pragma acc parallel loop private(object, pair) copy(counter[:1]) // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      object.alive = counter;
      for (int j = 0; j < n; j++)
        out[i][j] = i * (n - 1 - j) + object.start + pair[1].start;
    }
  expect (8);
  assert (destroyed > 0 && !object.alive);
#pragma acc parallel loop collapse(2) firstprivate(object, pair) // { dg-parallel }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      out[i][j] = i * (n - 1 - j) + object.start + pair[1].start;
  expect (22);
}

struct solver
{
  long w[n], *heap, scale;

  void
  run (std::complex<double> &z, long (&outer)[n])
  {
    const int first = 0;
    AT_EACH_LEVEL (w); // { dg-parallel }
    scale = outer[0] = heap[0] = 99;
#pragma acc parallel loop private(scale, z, outer, heap[:n]) // { dg-parallel }
    for (int i = 0; i < n; i++)
      {
        scale = i, z = { 0, 1 };
        for (int j = 0; j < n; j++)
          outer[j] = j, heap[j] = scale * z.imag ();
        for (int j = 0; j < n; j++)
          out[i][j] = heap[j] * outer[n - 1 - j];
      }
    expect (0);
    assert (scale == 99 && z == 3.0 && outer[0] == 99 && heap[0] == 99);
  }
};

static void
first_values (int size, long *heap)
{
  long table[n], sized[size], scalar = 1;
  struct
  {
    char name[8];
    long value;
  } record = { "\2", 3 };
  for (int j = 0; j < n; j++)
    table[j] = 4, sized[j] = 5, heap[j] = 6;
#pragma acc parallel num_gangs(5) firstprivate(table, sized, heap[2:n - 2], record) // { dg-parallel }
  {
    scalar++, table[3]++, sized[3]++, heap[3]++, record.value++;
#pragma acc loop gang
    for (int i = 0; i < n; i++)
#pragma acc loop vector
      for (int j = 0; j < n; j++)
        out[i][j] = i * (n - 1 - j) + scalar + record.name[0] + record.value
                    + table[3] + sized[3] + heap[3];
  }
  expect (26);
  assert (scalar + table[3] + sized[3] + heap[3] + record.value == 19);
}

/* The section grows with the loop around the clause.  */
static void
growing (long *w)
{
#pragma acc parallel loop gang // { dg-parallel }
  for (int i = 0; i < n; i++)
#pragma acc loop vector private(w[:i + 1])
    for (int j = 0; j < n; j++)
      {
        for (int k = 0; k <= i; k++)
          w[k] = k * (n - 1 - j);
        out[i][j] = w[i];
      }
  expect (0);
}

/* Each copy starts with the host's rows, whatever the device's hold.  */
static void
first_rows ()
{
  long *rows[n], **table = rows, **planes[2] = { rows, rows + 9 }, ***cube = planes;
  for (int i = 0; i < n; i++)
    rows[i] = new long[3]{ -1, i, 5 };
#pragma acc data create(table[:n][:3])
#pragma acc parallel loop firstprivate(table[1:n - 1][1:2]) // { dg-parallel }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      out[i][j] = (i ? table[i][1] : 0) * (n - 1 - j) + table[1][2];
  expect (5);
#pragma acc parallel loop gang firstprivate(cube[:2][:4][:3]) // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      cube[0][3][0] = i;
      for (int j = 0; j < n; j++)
        out[i][j] = cube[0][3][0] * (n - 1 - j) + cube[1][2][1];
    }
  expect (11);
  assert (rows[3][0] == -1);
}

int
main ()
{
  static short shorts[n + 9];
  static long longs[n], more[n];
  fixed<n> ();
  fixed<9000> ();
  sized_at_run_time (n + 3);
  subarray (shorts, 9);
  containers ();
  rows (n);
  first_rows ();
  constructors ();
  std::complex<double> z = 3;
  solver{ {}, longs, 0 }.run (z, more);
  first_values (n, longs);
  growing (longs);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
