/* A std::string of any length works in device code, also without optimisation.
   { dg-options "-O0" } { dg-all-parallel }
   { dg-output "run 7: the density is negative in cell 345" }  */

#include <iostream>
#include <string>

int
main ()
{
  std::string tag = "run 7: ";
#pragma acc parallel loop
  for (int i = 0; i < 1000; i++)
    if (i == 345)
      std::cout << tag
                << "the density is negative in cell " + std::to_string (i)
                << '\n';
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
