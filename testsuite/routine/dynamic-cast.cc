// dynamic_cast gives what it gives on the host: down, across, through virtual
// bases, and not to a base that is private or ambiguous.
// { dg-all-parallel }

#include <cassert>

struct body
{
  int mass = 1;
  virtual ~body () = default;
};

struct tagged
{
  int tag = 2;
  virtual ~tagged () = default;
};

struct ball : body
{
  int radius = 3;
};

struct tagged_ball : tagged, ball
{
};

struct secret_ball : private tagged, ball
{
};

struct left_tag : tagged
{
};

struct right_tag : tagged
{
};

struct twice_tagged : ball, left_tag, right_tag
{
};

struct moving : virtual body
{
  int speed = 4;
};

struct hot : virtual body, virtual tagged
{
  int heat = 5;
};

struct comet : moving, hot
{
};

struct shell : virtual ball
{
};

struct hollow : tagged, virtual shell
{
};

static int
describe (body *item)
{
  const auto *round = dynamic_cast<ball *> (item);
  const auto *label = dynamic_cast<tagged *> (item);
  const auto *warm = dynamic_cast<hot *> (item);
  const auto *whole = static_cast<char *> (dynamic_cast<void *> (item));
  return (round ? round->radius : 0) + 10 * (label ? label->tag : 0)
         + 100 * (warm ? dynamic_cast<const moving &> (*warm).speed : 0)
         + 1000 * (int)(reinterpret_cast<char *> (item) - whole);
}

int
main ()
{
  static body plain;
  static ball first;
  static tagged_ball second;
  static secret_ball third;
  static twice_tagged fourth;
  static comet fifth;
  static hollow sixth;
  body *kinds[] = { &plain, &first, &second, &third, &fourth, &fifth, &sixth };
  const int n = 70;
  int found[n];
#pragma acc parallel loop copyout(found)
  for (int i = 0; i < n; i++)
    found[i] = describe (kinds[i % 7]);
  for (int i = 0; i < n; i++)
    assert (found[i] == describe (kinds[i % 7]));
  assert (found[2] % 1000 == 23 && found[3] % 1000 == 3 && found[4] == 3
          && found[5] % 1000 == 420 && found[6] % 1000 == 23);

  // Objects that the device builds.
#pragma acc parallel loop copyout(found)
  for (int i = 0; i < n; i++)
    {
      tagged_ball one;
      comet other;
      found[i] = describe (i % 2 ? static_cast<body *> (&one) : &other);
    }
  for (int i = 0; i < n; i++)
    assert (found[i] == describe (kinds[i % 2 ? 2 : 5]));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
