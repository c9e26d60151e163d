// A function object whose type has a static constexpr member is copied to the
// device, and its call operator is used there without a routine directive.
template <int Modulus>
struct Scrambler
{
  static constexpr int modulus = Modulus;
  int factor, shift;
  int
  operator() (int x) const
  {
    return (factor * x + shift) % modulus;
  }
};

template <class Fn>
static void
tabulate (Fn fn, int *out, int n)
{
#pragma acc parallel loop copyin(fn) copyout(out[0:n])
  for (int i = 0; i < n; i++)
    out[i] = fn (i);
}

int
main ()
{
  const int n = 600;
  int out[n];
  tabulate (Scrambler<101>{ 13, 5 }, out, n);
  for (int i = 0; i < n; i++)
    if (out[i] != (13 * i + 5) % 101)
      return 1;
  return 0;
}

// { dg-all-parallel }

/* SPDX-License-Identifier: GPL-3.0-or-later */
