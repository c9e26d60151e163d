/* Related classes have a vector, plain pointers and a number in the same places,
   and a recursive virtual function follows each as what it is.
   { dg-all-parallel } */

#include <cassert>
#include <memory>
#include <vector>

struct law
{
  virtual ~law () = default;
  virtual double at (int step) const = 0;
};

struct line : law
{
  double slope;
  explicit line (double slope) : slope (slope) {}
  double
  at (int step) const override
  {
    return slope * step;
  }
};

struct table : law
{
  std::vector<double> values;
  explicit table (int length) : values (length, 3) {}
  double
  at (int step) const override
  {
    return values[step % values.size ()];
  }
};

struct scaled : law
{
  double factor = 2;
  std::unique_ptr<law> inner;
  explicit scaled (law *inner) : inner (inner) {}
  double
  at (int step) const override
  {
    return factor * inner->at (step);
  }
};

struct blend : law
{
  std::unique_ptr<law> first, second;
  blend (law *first, law *second) : first (first), second (second) {}
  double
  at (int step) const override
  {
    return first->at (step) + second->at (step);
  }
};

int
main ()
{
  const int count = 300;
  std::vector<std::unique_ptr<law>> laws;
  for (int i = 0; i < count; i++)
    {
      law *early = new table (i % 50 ? 8 : 9000);
      law *late = new scaled (new line (i));
      laws.emplace_back (new blend (new line (1), i % 2 ? new blend (early, late)
                                                        : new blend (late, early)));
    }
  std::vector<double> results (count);
#pragma acc parallel loop
  for (int i = 0; i < count; i++)
    results[i] = laws[i]->at (5);
  for (int i = 0; i < count; i++)
    assert (results[i] == 8 + 10 * i);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
