/* Trip counts are exact over the whole range of each type of index.  */

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <limits>

/* Of the indices that a loop takes.  */
typedef uint64_t checksum;
constexpr checksum EACH = 1000003;

#define LOOP(NAME, TEST, SIGN, STEP)                                                \
  template <typename type>                                                          \
  struct NAME                                                                       \
  {                                                                                 \
    /* False if the loop is long, or its index passes the end of its type and  \
       then the bound.  */    \
    static bool                                                                     \
    expected (type from, type to, type step, checksum *sum)                         \
    {                                                                               \
      int trips = 0;                                                                \
      for (type at = from; TEST; trips++)                                           \
        {                                                                           \
          *sum += EACH + (checksum)at;                                              \
          __int128 next = (__int128)at SIGN (STEP);                                 \
          at = (type)next;                                                          \
          if (trips == 120                                                          \
              || (at != next                                                        \
                  && (std::numeric_limits<type>::is_signed                          \
                      || ((TEST) && !must_meet))))                                  \
            return false;                                                           \
        }                                                                           \
      return true;                                                                  \
    }                                                                               \
    static constexpr bool must_meet = (#TEST)[3] == '!';                            \
    __attribute__ ((noipa)) static checksum                                         \
    found (type from, type to, type step)                                           \
    {                                                                               \
      checksum sum = 0;                                                             \
      _Pragma ("acc parallel loop reduction(+:sum)") for (type at = from;           \
                                                          TEST; at SIGN## = (STEP)) \
          sum                                                                       \
          += EACH + (checksum)at;                                                   \
      return sum;                                                                   \
    }                                                                               \
  };

LOOP (up, at < to, +, step)
LOOP (down, at >= to, -, step)
LOOP (up_by_three, at <= to, +, 3)
LOOP (down_by_one, at > to, -, 1)
LOOP (until, at != to, +, step)

template <template <typename> class loop, typename type>
static void
check (bool takes_step)
{
  const type least = std::numeric_limits<type>::min ();
  const type most = std::numeric_limits<type>::max ();
  const type ends[] = { least, least + 50, (type)-7, 0, 1,
                        100, most / 2 - 3, most / 2 + 9, most - 9, most };
  for (type step : { (type)3, (type)(most / 100 + 1), (type)(most / 2 + 5) })
    {
      for (type from : ends)
        for (type to : ends)
          if (checksum sum = 0; loop<type>::expected (from, to, step, &sum))
            assert (loop<type>::found (from, to, step) == sum);
      if (!takes_step)
        break;
    }
}

__attribute__ ((noipa)) static void
check_nests (uint64_t step, int64_t first, int64_t last, int *marks)
{
  checksum sum = 0;
#pragma acc parallel loop collapse(2) reduction(+ : sum) /* { dg-parallel } */
  for (uint64_t key = 0; key < 1000 * step; key += step)
    for (uint64_t other = UINT64_MAX; other >= step * 400; other -= step * 400)
      sum++;
  assert (sum == 2000);

  /* The second range is empty, and MARKS is not even looked at.  */
#pragma acc parallel loop tile(8, 8) reduction(+ : sum)
  for (uint64_t key = 0; key < 1000 * step; key += step)
    for (int64_t at = first; at <= last; at++)
      sum += marks[at] = 1;
  assert (sum == 2000);

  /* An index that goes round its type before it passes the bound.  */
  uint8_t limit = 250 + (last > 0);
#pragma acc kernels /* { dg-warning "no loop" .+1 } */
  for (uint8_t at = 0; at < limit; at += 100)
    sum++;
  assert (sum == 2023);
}

int
main ()
{
  check<up, uint64_t> (true);
  check<up, int64_t> (true);
  check<down, uint64_t> (true);
  check<down, uint32_t> (true);
  check<up_by_three, uint64_t> (false);
  check<down_by_one, int64_t> (false);
  check<until, uint8_t> (true);
  check<until, uint64_t> (true);
  check_nests (18000000000000000U, INT64_MAX, INT64_MIN, nullptr);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
