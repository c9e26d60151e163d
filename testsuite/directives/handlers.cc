/* A construct may hold a try block, whose handlers never run.  */
/* { dg-all-parallel } */

#include <cassert>
#include <stdexcept>

static int
checked_square (int value)
{
  if (value < 0)
    throw std::domain_error ("negative");
  return value * value;
}

int
main ()
{
  int squares[100];
#pragma acc parallel loop
  for (int index = 0; index < 100; index++)
    try
      {
        squares[index] = checked_square (index);
      }
    catch (int code)
      {
        squares[index] = code;
      }
    catch (const std::exception &)
      {
        squares[index] = -1;
      }
  for (int index = 0; index < 100; index++)
    assert (squares[index] == index * index);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
