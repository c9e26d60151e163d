// Where one class has a pointer, an array of a smaller class has the table of
// its next object, which must stay the host's.
// { dg-options "-fno-rtti" }  { dg-all-parallel }

#include <cassert>
#include <cstring>

struct rule
{
  virtual long
  apply (int value) const
  {
    return value + 1;
  }
};

struct lookup : rule
{
  const long *entries = nullptr;
  long
  apply (int value) const override
  {
    return entries[0] * value;
  }
};

static unsigned long
table_of (const rule *item)
{
  unsigned long word;
  memcpy (&word, static_cast<const void *> (item), sizeof word);
  return word;
}

int
main ()
{
  const int n = 64;
  static const long entries[] = { 5 };
  static rule plain[n];
  static lookup scaled;
  scaled.entries = entries;
  const rule *rules[n];
  for (int i = 0; i < n; i++)
    rules[i] = i % 8 ? &plain[i] : &scaled;
  for (int is_present = 0; is_present < 2; is_present++)
    {
      long found[n];
      unsigned long tables[n];
#pragma acc data copyin(plain) if (is_present)
#pragma acc parallel loop copyout(found, tables)
      for (int i = 0; i < n; i++)
        {
          found[i] = rules[i]->apply (i);
          tables[i] = table_of (rules[i]);
        }
      for (int i = 0; i < n; i++)
        assert (found[i] == (i % 8 ? i + 1 : 5 * i) && tables[i] == table_of (rules[i]));
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
