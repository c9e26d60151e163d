template <typename T>
struct field
{
  T *cells;
  int count;
  explicit field (int size) : cells (new T[size]), count (size) {}
  ~field () { delete[] cells; }
  T &
  operator[] (int index)
  {
    return cells[index];
  }

  T
  fill_and_sum ()
  {
    T sum = 0;
#pragma acc parallel loop copyin(this[0:1]) copyout(cells[0:count]) reduction(+:sum)
    for (int index = 0; index < count; index++)
      sum += (*this)[index] = 2 * T (index) + 1;
    return sum;
  }
};

int
main ()
{
  field<long> odd (100000);
  return odd.fill_and_sum () != 10000000000L || odd[7] != 15;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
