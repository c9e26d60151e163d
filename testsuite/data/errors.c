/* clang-format off */
/* { dg-do compile } */
struct record
{
  int flag : 3, count;
};

__thread int mine;
#pragma acc declare create(mine) /* { dg-error "thread-local" } */

void
wrong (struct record one, double **rows, int count)
{
#pragma acc enter data attach(one.count) /* { dg-error "not a pointer" } */
#pragma acc enter data copyin(count[0:2]) /* { dg-error "not an array" } */
#pragma acc enter data copyin(rows[0:2][:]) /* { dg-error "no known length" } */
#pragma acc update self(rows[0:2][0:2][0:2]) /* { dg-error "more subscripts" } */
#pragma acc update self(one.flag) /* { dg-error "bit-field" } */
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
