/* Every operator on every type: as a scalar across all levels, and as an array.
   The same loop with no directive gives the expected values.
   { dg-all-parallel } */

#include <cassert>
#include <complex>
#include <type_traits>

#define ACC(...) _Pragma (#__VA_ARGS__)

const int n = 300;

/* Each names a variable, its first value, and its update by iteration i.  */
#define ARITHMETIC(DO)                 \
  DO (+, sum, 1, x + T (i % 100 == 7)) \
  DO (*, product, 3, x *T (i % 140 == 7 ? 2 : 1))
#define LOGICAL(DO)             \
  DO (&&, all, 1, x &&i != 277) \
  DO (||, any, 0, x || i == 277)
#define ORDERED(DO)                                              \
  DO (max, most, -90, x > T (-1 - i % 50) ? x : T (-1 - i % 50)) \
  DO (min, least, 90, x < T (1 + i % 50) ? x : T (1 + i % 50))
#define BITWISE(DO)                           \
  DO (&, both, -1, x & ~T (i == 277 ? 5 : 0)) \
  DO (|, either, 8, x | T (i == 277 ? 5 : 0)) \
  DO (^, parity, 1, x ^ T (i % 7))

#define DECLARE(op, name, first, update)           \
  T name = T (first), name##s[2] = { name, name }; \
  T name##_wanted[3] = { name, name, name };
#define CLAUSE(op, name, first, update) reduction (op : name, name##s)
#define APPLY(target, update) \
  {                           \
    T x = target;             \
    target = update;          \
  }
#define UPDATE(op, name, first, update) \
  APPLY (name, update)                  \
  APPLY (name##s[i % 2], update)
#define WANT(op, name, first, update) \
  APPLY (name##_wanted[2], update)    \
  APPLY (name##_wanted[i % 2], update)
#define CHECK(op, name, first, update)                               \
  assert (name == name##_wanted[2] && name##s[0] == name##_wanted[0] \
          && name##s[1] == name##_wanted[1]);
#define EXPANDED(...) ACC (__VA_ARGS__)

#define TEST(name, EACH)                                          \
  template <class T>                                              \
  static void name ()                                             \
  {                                                               \
    EACH (DECLARE)                                                \
    EXPANDED (acc parallel loop gang worker vector EACH (CLAUSE)) \
    for (int i = 0; i < n; i++)                                   \
      {                                                           \
        EACH (UPDATE)                                             \
      }                                                           \
    for (int i = 0; i < n; i++)                                   \
      {                                                           \
        EACH (WANT)                                               \
      }                                                           \
    EACH (CHECK)                                                  \
  }

#define FOR_COMPLEX(DO) ARITHMETIC (DO) LOGICAL (DO)
#define FOR_REAL(DO) FOR_COMPLEX (DO) ORDERED (DO)
#define FOR_INTEGER(DO) FOR_REAL (DO) BITWISE (DO)
TEST (classes, ARITHMETIC)
TEST (complexes, FOR_COMPLEX)
TEST (reals, FOR_REAL)
TEST (integers, FOR_INTEGER)

int
main ()
{
  integers<bool> ();
  integers<signed char> ();
  integers<unsigned short> ();
  integers<int> ();
  integers<unsigned long> ();
  integers<__int128> ();
  reals<float> ();
  reals<long double> ();
  complexes<double _Complex> ();
  classes<std::complex<float>> ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
