// A routine of another file, which is given its streams; see output.sh.

#include <cstdio>
#include <iostream>

#pragma acc routine seq
void
report (FILE *file, std::ostream &stream, int index)
{
  fprintf (file, "to the file %d\n", index);
  stream << "to the stream " << index << '\n';
  std::cerr << "from the routine\n";
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
