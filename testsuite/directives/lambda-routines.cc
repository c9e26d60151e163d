// A lambda may be a routine, and either side of a bind clause.  A constexpr
// function may hold a loop directive.
// { dg-devices sim nvidia }

#include <cassert>

#pragma acc routine seq bind(plain_target)
auto to_function = [] (int value) { return value; };

auto to_lambda = [] (int value) { return value; };
#pragma acc routine(to_lambda) seq bind(lambda_target)

#pragma acc routine seq bind("lambda_target")
int
from_function (int value)
{
  return value;
}

int
plain_target (int value)
{
  return value + 1;
}
auto lambda_target = [] (int value) { return value + 10; };

constexpr int
triangle (int size)
{
  int sum = 0;
#pragma acc loop seq
  for (int i = 1; i <= size; i++)
    sum += i;
  return sum;
}
static_assert (triangle (4) == 10, "");

int
main ()
{
  int results[100];
#pragma acc parallel loop // { dg-parallel }
  for (int i = 0; i < 100; i++)
    results[i] = to_function (i) + to_lambda (i) + from_function (i) + triangle (i);
  for (int i = 0; i < 100; i++)
    assert (results[i]
            == to_function (i) + to_lambda (i) + from_function (i) + 21 + i * (i + 1) / 2);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
