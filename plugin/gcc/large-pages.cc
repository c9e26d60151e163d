/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have large objects ready for GCC's allocator after each collection.

   For an object of several pages it searches the list of all free pages, which
   a collection makes as long as the garbage was.  Each new function needs a few
   such objects, so the time would grow with the square of a file's size.  Just
   before a collection the list is short.  So objects are taken then, and freed
   after it, which leaves them where no search is needed.  They are never
   touched, and take no memory until they are used.  */

#include "gcc/large-pages.h"
#include "gcc/pass.h"

static std::vector<void *> held;

static void
take (void *, void *)
{
  /* For each size, the part of all allocation that it may come to.  */
  static const struct
  {
    size_t bytes, divisor;
  } demand[] = { { 8 << 10, 48 },
                 { 16 << 10, 12 },
                 { 32 << 10, 128 },
                 { 64 << 10, 128 },
                 { 128 << 10, 128 } };
  static size_t earlier_total;
  size_t allocated = timevar_ggc_mem_total - earlier_total;
  for (const auto &each : demand)
    for (size_t count = allocated / each.divisor / each.bytes; count; count--)
      held.push_back (ggc_internal_alloc (each.bytes));
  earlier_total = timevar_ggc_mem_total;
}

static void
mark (void *, void *)
{
  for (void *object : held)
    ggc_set_mark (object);
}

static void
release (void *, void *)
{
  for (void *object : std::exchange (held, {}))
    ggc_free (object);
}

void
keep_large_pages_ready ()
{
  add_callback (PLUGIN_GGC_START, take);
  add_callback (PLUGIN_GGC_MARKING, mark);
  add_callback (PLUGIN_GGC_END, release);
}
