// A class maps itself and its heap member in the constructor and names the member
// without this-> in data clauses of its member functions.
class Tape
{
  int length;
  int *cell;

public:
  explicit Tape (int n) : length (n), cell (new int[n]())
  {
#pragma acc enter data copyin(this[0:1])
#pragma acc enter data copyin(cell[0:length])
  }
  ~Tape ()
  {
#pragma acc exit data delete(cell[0:length])
#pragma acc exit data delete(this[0:1])
    delete[] cell;
  }
  void
  add_ramp (int step)
  {
#pragma acc parallel loop present(this[0:1], cell[0:length])
    for (int i = 0; i < length; i++)
      cell[i] += step * i;
  }
  const int *
  fetch ()
  {
#pragma acc update self(cell[0:length])
    return cell;
  }
};

int
main ()
{
  Tape tape (700);
  tape.add_ramp (2);
  tape.add_ramp (5);
  const int *cell = tape.fetch ();
  for (int i = 0; i < 700; i++)
    if (cell[i] != 7 * i)
      return 1;
  return 0;
}

// { dg-all-parallel }

/* SPDX-License-Identifier: GPL-3.0-or-later */
