// Terms resolve as ordinary C++ does, and every form of "for" is a loop.
// { dg-options "-std=c++17 -Wall -Wextra -pedantic -Wold-style-cast -Wuseless-cast -Werror" }
// { dg-all-parallel }

#include <cassert>
#include <openacc.h>
#include <vector>

namespace maths
{
template <typename T>
#pragma acc routine seq
T
twice (T value)
{
  return 2 * value;
}

int
thrice (int value)
{
  return 3 * value;
}
double
thrice (double value)
{
  return 3 * value;
}
}
#pragma acc routine(maths::thrice) seq

struct base
{
  int padding = 0;
};

template <typename T, int depth>
struct grid : virtual base
{
  static constexpr int width = 16;
  enum
  {
    height = 32
  };
  T *cells;

  grid () : cells (new T[width * height])
  {
#pragma acc enter data copyin(this) create(cells[0:width * height])
#pragma acc parallel loop collapse(depth) present(cells[:width * height]) copyin(width, height, depth)
    for (int i = 0; i < height; i++)
      for (int j = 0; j < width; j++)
        cells[i * width + j] = maths::twice (i * width + j);
  }

  ~grid ()
  {
#pragma acc exit data delete(this->cells[0:width * height], this[0:1])
    delete[] cells;
  }

  T
  sum () const
  {
    T total = 0;
    auto add = [&] {
#pragma acc parallel loop reduction(+:total) present(cells[0:width * height])
      for (const T *cell = cells; cell != cells + width * height; ++cell)
        total += *cell;
    };
    add ();
    return total;
  }
};

template <typename T>
static void
triple (std::vector<T> values, T &result, int count)
{
  T *data = values.data ();
#pragma acc declare copy(data[0:count])
  assert (acc_is_present (data, count * sizeof (T)));
#pragma acc parallel loop present(values.data()[0:std::vector<T> (values).size ()])
  for (T &value : values)
    value = maths::thrice (value);
#pragma acc parallel loop reduction(+:result) if (data)
  for (auto at = values.begin (); at < values.end (); ++at)
    result += *at;
}

int
main ()
{
  grid<long, 2> numbers;
  assert (acc_is_present (&numbers, sizeof numbers));
  assert (numbers.sum () == 511 * 512);

  double result = 0;
  triple (std::vector<double> (1000, 2), result, 1000);
  assert (result == 6000);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
