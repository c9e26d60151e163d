/* The analysis finds what it should in loops that scientists write.  With an
   argument, this prints each answer.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis-sketch.h"
#include "analysis/analysis.h"
#include "analysis/text.h"

static struct sketch sketch;
static bool is_verbose;
static int failures;

static void
check (bool holds, int line, const struct expr *shown)
{
  if (!holds || is_verbose)
    printf ("%s line %d: %s\n", holds ? "ok" : "FAILED", line,
            shown ? expr_text (sketch.model, shown) : "");
  if (!holds)
    model_write (sketch.model, NULL, stdout);
  failures += !holds;
}

static bool
spells (const struct expr *expr, const char *text)
{
  return expr && strcmp (expr_text (sketch.model, expr), text) == 0;
}

static void
check_verdict (int line, struct verdict verdict, enum verdict_kind kind,
               int privatisation)
{
  check (verdict.kind == kind && !verdict.guard
             && verdict.privatisation_count == (privatisation >= 0)
             && (privatisation < 0
                 || (int)verdict.privatisations[0].kind == privatisation),
         line, verdict.guard);
}

/* The guard passes with the values GOOD, and fails with BAD.  */
static void
check_guard (int line, struct verdict verdict, const char *good,
             const char *bad)
{
  check (verdict.kind == VERDICT_INDEPENDENT && verdict.guard
             && sketch_evaluate (&sketch, verdict.guard, good)
             && !sketch_evaluate (&sketch, verdict.guard, bad),
         line, verdict.guard);
}

static struct footprint
footprint (const char *base)
{
  return analysis_footprint (sketch.model, sketch_base (&sketch, base), 0);
}

/* LOW and HIGH count elements.  */
static void
check_ends (int line, const char *base, const char *values, int64_t low,
            int64_t high)
{
  struct footprint found = footprint (base);
  check (found.low && sketch_evaluate (&sketch, found.low, values) == 8 * low,
         line, found.low);
  check (found.high
             && sketch_evaluate (&sketch, found.high, values) == 8 * high,
         line, found.high);
}

static void
check_overwritten (int line, const char *base, const char *values, bool wanted)
{
  const struct expr *test = footprint (base).overwritten;
  check ((test && sketch_evaluate (&sketch, test, values)) == wanted, line,
         test);
}

static int
loop (const char *name)
{
  return sketch_loop (&sketch, name);
}

static struct verdict
within (const char *name, const char *scope)
{
  return analysis_loop (sketch.model, loop (name), loop (scope));
}

static struct verdict
alone (const char *name)
{
  return within (name, name);
}

#define MODEL(text) sketch_parse (&sketch, text)
#define CHECK(test) check (test, __LINE__, NULL)
#define SPELLS(expr, text) check (spells (expr, text), __LINE__, expr)
#define SAFE(verdict) check_verdict (__LINE__, verdict, VERDICT_INDEPENDENT, -1)
#define UNSAFE(verdict) check_verdict (__LINE__, verdict, VERDICT_DEPENDENT, -1)
#define PRIVATISATION(verdict, privatisation)                                  \
  check_verdict (__LINE__, verdict, VERDICT_INDEPENDENT, privatisation)
#define GUARDED(verdict, good, bad) check_guard (__LINE__, verdict, good, bad)
#define ENDS(base, values, low, high)                                          \
  check_ends (__LINE__, base, values, low, high)
#define OVERWRITTEN(base, values, wanted)                                      \
  check_overwritten (__LINE__, base, values, wanted)

static void
test_expressions (void)
{
  MODEL ("for i < n { for j < m { load k write A[(i+1)*n + j - 1 - n] "
         "read A[i*j] read A[k + j] read A[4611686018427387904*i] } }");
  struct model *model = sketch.model;
  const struct expr *offset = model->accesses[0].offset;
  SPELLS (offset, "8*n*c1 + 8*c2 - 8");
  SPELLS (expr_stride (model, offset, loop ("i")), "8*n");
  SPELLS (expr_stride (model, model->accesses[1].offset, loop ("i")), "8*c2");
  CHECK (!expr_stride (model, model->accesses[2].offset, loop ("j")));
  CHECK (!expr_varies (model, model->loops[2].count, 0));
  CHECK (!footprint ("A").low);
  UNSAFE (alone ("i"));
}

static void
test_one_dimension (void)
{
  MODEL ("for i < n { read A[i] write A[i+1] }");
  UNSAFE (alone ("i"));
  CHECK (alone ("i").source == 1 && alone ("i").sink == 0);
  MODEL ("for i < n { read A[2*i+3] write A[2*i] }");
  SAFE (alone ("i"));
  MODEL ("for i < n { read A[i+n] write A[i] }");
  SAFE (alone ("i"));
  MODEL ("for i < n/2 { read A[i] read A[n-1-i] write A[i] write A[n-1-i] }");
  SAFE (alone ("i"));
  MODEL ("for i < n { read A[n-1-i] write A[i] }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { read A[2*i] write A[i] }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { read A[i+k] write A[i] }");
  GUARDED (alone ("i"), "n=9 k=9", "n=9 k=8");
  GUARDED (alone ("i"), "n=9 k=0", "n=9 k=0-8");
  MODEL ("for i < n { read A[k] write A[lo+i] }");
  GUARDED (alone ("i"), "n=9 k=0 lo=1", "n=9 k=9 lo=1");
  MODEL ("for i < n { add Y[i*step] }");
  GUARDED (alone ("i"), "n=9 step=0-1", "n=9 step=0");
  MODEL ("for i < n { if i == 0 { write A[0] } if 0 < i { write A[i] } }");
  SAFE (alone ("i"));
  OVERWRITTEN ("A", "n=0", false);
  MODEL ("for i < n { if i % 2 == 0 { read A[i+1] write A[i] } }");
  SAFE (alone ("i"));
  MODEL ("for i < n { load k write A[k] }");
  UNSAFE (alone ("i"));
}

static void
test_flattened (void)
{
  MODEL ("for i < m { for j < n { add A[i*n+j] } }");
  SAFE (alone ("i"));
  SAFE (within ("j", "i"));
  MODEL ("for i < m { for j < n { add A[i*ld+j] } }");
  GUARDED (alone ("i"), "n=5 m=9 ld=5", "n=5 m=9 ld=4");
  MODEL ("for i < m { for j < n { add A[i+j*m] } }");
  SAFE (alone ("i"));
  MODEL ("for l < 4 { for k < z { for i < x { "
         "write A[l*(z+4)*(x+4) + (k+2)*(x+4) + i+2] } } }");
  SAFE (alone ("l"));
  SAFE (within ("k", "l"));
  MODEL ("for i < m-1 { for j < n { read A[i*n+j] write A[(i+1)*n+j] } }");
  UNSAFE (alone ("i"));
  SAFE (within ("j", "i"));
  SAFE (
      analysis_interchange (sketch.model, loop ("j"), loop ("i"), loop ("i")));
  MODEL ("for i < m { for j < n-1 { read A[i*n+j+1] write A[(i+1)*n+j] } }");
  UNSAFE (
      analysis_interchange (sketch.model, loop ("j"), loop ("i"), loop ("i")));
  MODEL ("for i < m { for j < n { read A[i*1024+j+1] write A[i*1024+j] } }");
  GUARDED (alone ("i"), "n=1023", "n=1024");
  UNSAFE (alone ("j"));
  MODEL ("for i < 64 { for j < 64 { for k < 64 { add A[4096*i+64*j+k] } } }");
  SAFE (alone ("i"));
  MODEL ("for k < n*m { write A[k/n*(n+2) + k%n + 1] }");
  GUARDED (alone ("k"), "n=5 m=3", "n=0-5 m=0-3");
  MODEL ("for i < m { for j < n { if 0 < j { add A[i*n+j-1] } "
         "if j < n-1 { read A[i*n+j+1] } } }");
  SAFE (alone ("i"));
  MODEL ("for i < m-2 { for j < n-2 { read U[old*s + i*n+j+1] "
         "read U[old*s + (i+2)*n+j+1] write U[new*s + (i+1)*n+j+1] } }");
  GUARDED (alone ("i"), "n=9 m=9 s=81 old=1 new=0", "n=9 m=9 s=81 old=1 new=1");
  MODEL ("for t < (n+b-1)/b { for i < b min n-t*b { write A[t*b+i] } }");
  GUARDED (alone ("t"), "n=10 b=4", "n=10 b=0-1");
  ENDS ("A", "n=10 b=4", 0, 10);
}

static void
test_triangles (void)
{
  MODEL ("for k < n { for i < n-k-1 { for j < n-k-1 { read A[(k+1+i)*n+k] "
         "read A[k*n+k+1+j] add A[(k+1+i)*n+k+1+j] } } }");
  UNSAFE (alone ("k"));
  SAFE (within ("i", "k"));
  SAFE (within ("j", "k"));
  ENDS ("A", "n=5", 1, 25);
  MODEL ("for i < n { for j < i { read A[i*n+j] write A[j*n+i] } }");
  SAFE (alone ("i"));
  ENDS ("A", "n=5", 1, 24);
  CHECK (footprint ("A").is_exact);
  MODEL ("for i < n { for j < n-i { write C[i*n+i+j] read C[i*n+i+j] "
         "write C[(i+j)*n+i] } }");
  SAFE (alone ("i"));
  MODEL ("for k < n { for i < n { for j < n { read D[i*n+k] read D[k*n+j] "
         "write D[i*n+j] } } }");
  UNSAFE (within ("i", "k"));
  UNSAFE (alone ("i"));
  MODEL ("for k < n { for i < n { if i != k { for j < n { read A[k*n+j] "
         "add A[i*n+j] } } } }");
  SAFE (within ("i", "k"));
  MODEL ("for i < n { for j < (n - i%2 + 1)/2 { read A[i*n + i%2 + 2*j] "
         "write A[i*n + i%2 + 2*j] } }");
  SAFE (alone ("i"));
  MODEL ("for i < n { for j < i+1 { read A[i*(i+1)/2 + j] } }");
  ENDS ("A", "n=4", 0, 10);
}

static void
test_descriptors (void)
{
  MODEL ("for k < z { for j < y { for i < x { "
         "add A[off + (i+lo)*s1 + (j+1)*s2 + (k+1)*s3] } } }");
  GUARDED (alone ("k"), "x=3 y=4 z=5 s1=1 s2=3 s3=12",
           "x=3 y=4 z=5 s1=1 s2=3 s3=11");
  GUARDED (alone ("k"), "x=3 y=4 z=5 s1=20 s2=0-5 s3=1",
           "x=3 y=4 z=5 s1=19 s2=0-5 s3=1");
  GUARDED (alone ("k"), "x=3 y=1 z=5 s1=1 s2=3 s3=3",
           "x=3 y=2 z=5 s1=1 s2=3 s3=3");
  ENDS ("A", "x=3 y=4 z=5 s1=1 s2=3 s3=12 lo=1 off=0-16", 0, 60);
  ENDS ("A", "x=3 y=4 z=5 s1=0-1 s2=3 s3=12 lo=1 off=0-14", 0 - 2, 58);
  OVERWRITTEN ("A", "x=3 y=4 z=5 s1=1 s2=3 s3=12 lo=1 off=0", false);
  MODEL ("for i < n { read A[off + s1 + i*s2] "
         "write A[off + 2*s1 + (i+1)*s2] }");
  GUARDED (alone ("i"), "n=9 s1=1 s2=2", "n=9 s1=1 s2=1");
  MODEL ("for i < n { read A[i*s1] read A[i*s1 + s2] write A[i*s1 + 4*s2] }");
  GUARDED (alone ("i"), "n=9 s1=1 s2=9", "n=9 s1=1 s2=2");
  GUARDED (alone ("i"), "n=9 s1=5 s2=1", "n=9 s1=4 s2=1");
  MODEL ("for k < y { for j < d { read A[off + (1+j) + k*((hi-lo+5) max 0)] "
         "write A[off + (0-j) + k*((hi-lo+5) max 0)] } }");
  GUARDED (alone ("k"), "d=2 lo=1 hi=8", "d=7 lo=1 hi=8");
  SAFE (within ("j", "k"));
  MODEL ("for g < 2 { for f < 2 { for e < 2 { for d < 2 { for c < 2 { "
         "for b < 2 { for a < 2 { write A[a*s1 + b*s2 + c*s3 + d*s4 + e*s5 + "
         "f*s6 + g*s7] } } } } } } }");
  GUARDED (alone ("g"), "s1=1 s2=2 s3=4 s4=8 s5=16 s6=32 s7=64",
           "s1=1 s2=2 s3=4 s4=7 s5=16 s6=32 s7=64");
  OVERWRITTEN ("A", "s1=1 s2=2 s3=4 s4=8 s5=16 s6=32 s7=64", true);
  OVERWRITTEN ("A", "s1=1 s2=2 s3=4 s4=8 s5=16 s6=32 s7=65", false);
}

static void
test_aliases (void)
{
  MODEL ("for i < n { read b[i] write a[i] }");
  GUARDED (alone ("i"), "n=9 a=800 b=872", "n=9 a=800 b=864");
  GUARDED (alone ("i"), "n=9 a=800 b=800", "n=9 a=808 b=800");
  CHECK (alone ("i").guard_tests_overlap && !alone ("i").guard_tests_sizes);
  MODEL ("for i < n { read b[i+1] write a[i] }");
  GUARDED (alone ("i"), "n=9 a=800 b=864", "n=9 a=800 b=800");
  MODEL ("for i < n { load k read b[k] write a[i] }");
  UNSAFE (alone ("i"));
  sketch.model->bases[0].low = expr_constant (sketch.model, -16);
  sketch.model->bases[0].high = expr_constant (sketch.model, 32);
  GUARDED (alone ("i"), "n=9 a=832 b=800", "n=9 a=720 b=800");
  MODEL ("for i < n { load k if 0 <= k && k < m { read b[k] } write a[i] }");
  GUARDED (alone ("i"), "n=9 m=4 a=832 b=800", "n=9 m=4 a=824 b=800");
  MODEL ("for i < n { load lo load hi for j < hi-lo { load k read X[k] "
         "read V[lo+j] add Y[i] } }");
  SAFE (alone ("i"));
  PRIVATISATION (within ("j", "i"), PRIVATISATION_REDUCE_ELEMENT);
  CHECK (!footprint ("V").low && footprint ("V").is_read);
}

static void
test_privatisations (void)
{
  MODEL ("for i < n { load k add H[k] }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { load k add H[k % 64] }");
  PRIVATISATION (alone ("i"), PRIVATISATION_REDUCE_ARRAY);
  MODEL ("for i < n { for j < 3 { add H[j] } }");
  PRIVATISATION (alone ("i"), PRIVATISATION_REDUCE_ARRAY);
  MODEL ("for i < n { for j < m { add H[j] } }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { add S[0] read S[0] }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { for j < m { write T[j] } "
         "for j < m-1 { read T[j] read T[j+1] write A[i*m+j] } }");
  GUARDED (alone ("i"), "n=9 m=9", "n=9 m=600000");
  MODEL ("for i < n { write T[0] for j < m { read T[j] write T[j+1] } }");
  UNSAFE (alone ("j"));
  MODEL ("for i < n { for j < m { write T[j] } for j < m { read T[j+1] } }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { load x if 0 < x { write T[0] } read T[0] }");
  UNSAFE (alone ("i"));
  MODEL ("for i < n { load x if 0 < x { write T[0] } "
         "if x <= 0 { write T[0] } read T[0] }");
  PRIVATISATION (alone ("i"), PRIVATISATION_PRIVATISE);
  MODEL ("for i < n { for j < n-i { write T[j] read T[j] } }");
  UNSAFE (alone ("i"));
}

static void
test_footprints (void)
{
  MODEL ("for i < n { read B[i] write A[i] }");
  SPELLS (footprint ("A").low, "0");
  SPELLS (footprint ("A").high, "8*n");
  CHECK (footprint ("A").is_exact && !footprint ("A").is_read);
  OVERWRITTEN ("A", "n=3", true);
  MODEL ("for i < m-2 { for j < n-2 { read A[i*n+j+1] read A[(i+1)*n+j] "
         "read A[(i+1)*n+j+2] read A[(i+2)*n+j+1] write B[(i+1)*n+j+1] } }");
  SPELLS (footprint ("A").plain_high, "8*m*n - 8");
  ENDS ("A", "n=5 m=4", 1, 19);
  ENDS ("A", "n=1 m=1", 0, 0);
  CHECK (!footprint ("B").overwritten);
  MODEL ("for i < n { read A[i-1 max 0] read A[i+1 min n-1] read B[(i+1)%n] "
         "read B[(i+n-1)%n] read C[(i == 0 ? n-1 : i-1)] read D[i/2] }");
  ENDS ("A", "n=7", 0, 7);
  ENDS ("B", "n=7", 0, 7);
  ENDS ("C", "n=7", 0, 7);
  ENDS ("D", "n=7", 0, 4);
  MODEL ("for i < n { read A[i] if flag != 0 { read A[i+n] } }");
  ENDS ("A", "n=7 flag=0", 0, 7);
  ENDS ("A", "n=7 flag=1", 0, 14);
  MODEL ("write A[0] write A[n-1] for i < n-2 { write A[i+1] }");
  OVERWRITTEN ("A", "n=7", true);
  MODEL ("for j < n { for i < m { write A[2*(i*n+j)] write A[2*(i*n+j)+1] } }");
  OVERWRITTEN ("A", "n=7 m=3", true);
  MODEL ("for i < n { write A[i] for k < m { add A[i] } } "
         "for i < p { read A[i] }");
  OVERWRITTEN ("A", "n=7 m=0 p=7", true);
  OVERWRITTEN ("A", "n=7 m=0 p=8", false);
  MODEL ("for t < s { for i < n { read B[i] write A[i] } "
         "for i < n { read A[i] write B[i] } }");
  OVERWRITTEN ("A", "n=7 s=2", true);
  OVERWRITTEN ("B", "n=7 s=2", false);
}

static void
test_transformations (void)
{
  MODEL ("for i < m { for j < n { write A[i*n+j] } } "
         "for k < m { for l < n { read A[k*n+l] write B[k*n+l] } }");
  SAFE (analysis_fusion (sketch.model, loop ("i"), loop ("k"), 2));
  MODEL ("for i < m { for j < n-1 { write A[i*n+j] } } "
         "for k < m { for l < n-1 { read A[k*n+l+1] } }");
  SAFE (analysis_fusion (sketch.model, loop ("i"), loop ("k"), 1));
  UNSAFE (analysis_fusion (sketch.model, loop ("i"), loop ("k"), 2));
  MODEL ("for i < n { write A[i+1] read A[i] write B[i+1] }");
  SAFE (analysis_distribution (sketch.model, loop ("i"), 1, loop ("i")));
  MODEL ("for i < n { read B[i] write A[i] write B[i+1] }");
  UNSAFE (analysis_distribution (sketch.model, loop ("i"), 2, loop ("i")));
  MODEL ("for i < n { for k < i { read X[k] add X[i] } }");
  SAFE (analysis_undisturbed (sketch.model, 1, loop ("k"), loop ("i")));
  UNSAFE (analysis_undisturbed (sketch.model, 0, loop ("i"), loop ("i")));
}

/* A knapsack problem is more than isl may spend time on.  */
static void
test_budget (void)
{
  char text[4000];
  char *end = text + sprintf (text, "for i < n { ");
  for (int index = 0; index < 24; index++)
    end += sprintf (end, "if (i+%d) %% %d != %d { ", index, 5 + index,
                    index % 5);
  (void)sprintf (end, "read A[i%%1009 + i/7] write A[i%%1013 + 3*(i/11)]");
  MODEL (text);
  CHECK (alone ("i").kind == VERDICT_TOO_COSTLY);
}

int
main (int argc, char **argv)
{
  is_verbose = argc > 1 && argv[1];
  test_expressions ();
  test_one_dimension ();
  test_flattened ();
  test_triangles ();
  test_descriptors ();
  test_aliases ();
  test_privatisations ();
  test_footprints ();
  test_transformations ();
  test_budget ();
  model_free (sketch.model);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
