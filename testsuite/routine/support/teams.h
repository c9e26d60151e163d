/* The routines of teams.c.  Those that take WHO note there which thread ran
   each iteration.  */

struct pair
{
  double sum;
  int last;
};

int __pgi_gangidx (void);
int __pgi_workeridx (void);
int __pgi_vectoridx (void);

#pragma acc routine vector
long dot (const int *left, const int *right, int count, int *who);
#pragma acc routine vector
void reverse (int *row, int count);
#pragma acc routine vector
void rotate (int *row, int count);
#pragma acc routine vector
void histogram (const int *row, int count, int *bins, int bin_count);
#pragma acc routine vector
struct pair summarise (struct pair start, const int *row, short count);
#pragma acc routine vector
int twice (int value);
#pragma acc routine vector
int triangle (int count);
#pragma acc routine worker
long reverse_rows (int *rows, int height, int width, int *who);
#pragma acc routine gang
void fill (int *rows, int height, int width, int *who);
#pragma acc routine gang
void fill_and_mirror (int *out, int *scratch, int count, int *calls);
#pragma acc routine gang
void set_then_spread (int *rows, int height, int width);
#pragma acc routine gang
long total (const int *values, int count);
#pragma acc routine gang
void sum_through (int *out, int count, int *scratch);

/* SPDX-License-Identifier: GPL-3.0-or-later */
