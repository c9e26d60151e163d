// typeid gives what it gives on the host, and reads none of the host's memory.
// { dg-all-parallel }

#include <cassert>
#include <stdexcept>
#include <typeinfo>

struct body
{
  virtual ~body () = default;
};

struct ball : body
{
};

namespace
{
struct box : body
{
};
}

template <typename T>
static int
describe (const body &item, const body &other)
{
  const char *name = typeid (item).name ();
  return (typeid (item) == typeid (ball)) + 2 * (typeid (item) == typeid (box))
         + 4 * (typeid (item) != typeid (other))
         + 8 * (typeid (T) == typeid (float))
         + 16 * (typeid (T) != typeid (int))
         + 32 * (typeid (item) == typeid (std::range_error))
         + 100 * name[2] + 100000 * name[0] + 10000000 * typeid (T).name ()[0];
}

int
main ()
{
  static body plain;
  static ball first;
  static box second;
  body *kinds[] = { &plain, &first, &second };
  const int n = 90;
  int found[n];
#pragma acc parallel loop copyout(found)
  for (int i = 0; i < n; i++)
    {
      box own;
      found[i] = describe<float> (*kinds[i % 3], i % 2 ? own : *kinds[1]);
    }
  for (int i = 0; i < n; i++)
    assert (found[i] == describe<float> (*kinds[i % 3], *kinds[1 + i % 2]));
  assert (found[4] % 100 == 25 && found[5] % 100 == 26 && found[0] % 100 == 28);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
