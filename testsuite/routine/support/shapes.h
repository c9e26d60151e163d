#include <deque>
#include <memory>
#include <vector>

struct shapes
{
  std::vector<std::vector<int>> sides;
  std::unique_ptr<long[]> lengths;
  mutable int last;
  std::deque<int> margins;

#pragma acc routine seq
  void measure (int shape) const;
#pragma acc routine seq
  void remember (int shape) const;
};

/* SPDX-License-Identifier: GPL-3.0-or-later */
