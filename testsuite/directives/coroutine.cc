/* clang-format off */
/* A coroutine cannot hold a directive, but a lambda in it can.
   { dg-do compile }
   { dg-options "-std=c++20" }  */

#include <coroutine>

struct task
{
  struct promise_type
  {
    task get_return_object () { return {}; }
    std::suspend_never initial_suspend () { return {}; }
    std::suspend_never final_suspend () noexcept { return {}; }
    void return_void () {}
    void unhandled_exception () {}
  };
};

task
fill (double *values, int count)
{
#pragma acc parallel loop copyout(values[0:count]) /* { dg-error "in a coroutine" } */
  for (int index = 0; index < count; index++)
    values[index] = index;
  co_await std::suspend_never ();
#pragma acc update self(values[0:count]) /* { dg-error "in a coroutine" } */
  [=] {
#pragma acc parallel loop copy(values[0:count]) /* { dg-bogus "coroutine" } */
    for (int index = 0; index < count; index++)
      values[index]++;
  }();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
