// References, members, captures and containers in data clauses, and exceptions.
// { dg-devices sim nvidia }
#include <cassert>
#include <openacc.h>
#include <vector>

template <typename Value>
struct field
{
  int size;
  Value *cell;

  void
  fail ()
  {
#pragma acc data copy(cell[0:size]) copyin(this)
    {
      assert (acc_is_present (this, sizeof *this));
      cell[0] = -1;
      throw size;
    }
  }

  Value *
  device_cell ()
  {
    Value *result;
#pragma acc host_data use_device(cell)
    result = cell;
    return result;
  }
};

static void
through_references (double (&array)[8], double *&pointer, int &scalar)
{
  double *seen[2];
#pragma acc data copy(array, scalar) copyin(pointer[1:2])
  {
    assert (acc_is_present (array, sizeof array));
    assert (acc_is_present (pointer + 1, 16) && !acc_is_present (pointer, 8));
    scalar = array[7] = -1;
#pragma acc host_data use_device(array, pointer)
    {
      seen[0] = array;
      seen[1] = pointer + 1;
    }
    assert (seen[0] == acc_deviceptr (array));
    assert (seen[1] == acc_deviceptr (pointer + 1));
  }
}

int
main ()
{
  std::vector<double> values (8, 3.0);
  double *first = values.data ();
  field<double> whole = { 8, first };
  try
    {
      whole.fail ();
    }
  catch (int)
    {
    }
  assert (values[0] == 3 && !acc_is_present (&whole, sizeof whole));

  double array[8] = {};
  int scalar = 4;
  through_references (array, first, scalar);
  assert (scalar == 4 && array[7] == 0);

  [&] {
#pragma acc enter data copyin(array, first[0:8])
  }();
  assert (acc_is_present (array, sizeof array));
  assert (whole.device_cell () == acc_deviceptr (first));
  values[5] = 0;
#pragma acc exit data copyout(values[0:values.size()]) delete(array)
  assert (values[5] == 3 && !acc_is_present (first, 8));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
