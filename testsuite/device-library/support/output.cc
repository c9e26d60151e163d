// Every kind of output in C and C++; see output.sh.

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>

#pragma acc routine seq
void report (FILE *file, std::ostream &stream, int index);

struct point
{
  int x, y;
};

static std::ostream &
operator<< (std::ostream &stream, const point &at)
{
  return stream << '(' << at.x << ',' << at.y << ')';
}

int
main ()
{
  FILE *file = fopen ("file", "a");
  std::ofstream stream ("file");
  std::ofstream more ("file", std::ios::app);
  char letters[4] = { 'a', 'b', 'c', 'd' }, text[300] = "";
  for (int index = 0; index < 299; index++)
    text[index] = (char)('a' + index % 26);
  char *name = strdup ("from the heap");
  const char *format = "%s %d\n";

#pragma acc parallel loop copyin(letters, text, format[0 : 7])
  for (int index = 0; index < 40000; index++)
    {
      printf ("line %d\n", index);
      if (index != 7)
        continue;
      fprintf (stderr, "%.3s %-*.*s| %La %c %lld %%\n", letters, 6, 2, letters,
               index / 3.0L, letters[1], index * 1000000000000LL);
      fprintf (stdout, "%2$s %1$5.1f\n", index / 2.f, text);
      fprintf (stderr, format, text + 290, index);
      fwrite (letters, 2, 2, file);
      fputc ('\n', file);
      fputs (text + 280, file);
      fprintf (file, "\n");
      fflush (file);
      std::cerr << "cell " << std::setw (5) << index << " = " << std::scientific
                << std::setprecision (2) << index / 4. << ' ' << point{ 1, 2 }
                << std::endl;
      more.precision (3);
      more.setf (std::ios::showpos);
      more << std::complex<double> (index / 3., 1) << std::endl;
      std::cerr.fill ('*');
      std::cerr.width (9);
      std::cerr << index << '\n';
      /* The memory around this string holds the file's own state.  */
      fprintf (file, "%s\n", name);
      report (file, more, index);
    }
  fclose (file);
  free (name);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
