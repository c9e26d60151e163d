// A loop runs in parallel though it would build a message, and set shared
// variables, on its way to the program's end.

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

static int code;

int
main () // NOLINT(bugprone-exception-escape)
{
  const int n = 500;
  static int mass[n], bins[4];
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      if (mass[i] < 0)
        {
          std::ostringstream text; // { dg-warning "no device code" }
          text << "negative mass in cell " << i;
          throw std::runtime_error (text.str ());
        }
      mass[i] += i;
    }

#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < n; i++)
    {
      if (mass[i] >= n)
        {
          code = i;
          mass[0] = -1;
          printf ("cell %d\n", code);
          abort ();
        }
      mass[i] *= 2;
    }

    // A reduction's private copies could not show that store.
#pragma acc kernels // { dg-warning "runs in parallel" .+1 }
  for (int i = 0; i < n; i++)
    {
      if (mass[i] < 0)
        {
          bins[0] = -1;
          abort ();
        }
      bins[mass[i] / 2 % 4] += 1;
    }
  assert (mass[n - 1] == 2 * (n - 1) && bins[0] == n / 4 && bins[3] == n / 4);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
