/* The directive forms, so that each loop is written once.  C, C++ and Fortran
   all include this.

   FLAT     a loop whose body is sequential
   NEST     DEPTH tightly nested loops
   OUTER    a loop with INNER loops in it
   SIZED    the same, with sizes and levels that only OpenACC gets
   LEVEL    a loop in it, likewise
   END      follows each construct in Fortran

   FORM_KERNELS and FORM_RESTRICT put a bare "kernels" on each nest.  FORM_TUNED
   names all three levels, which stock GCC needs to fill a block.  */

/* clang-format off */
#ifdef __GFORTRAN__
#define ACC(text) !$acc text
#define OMP(text) !$omp text
#define OMP_LOOP(text) !$omp parallel do text
#else
#define PRAGMA(text) _Pragma (#text)
#define ACC(text) PRAGMA (acc text)
#define OMP(text) PRAGMA (omp text)
#define OMP_LOOP(text) PRAGMA (omp parallel for text)
#endif

#if defined FORM_OPENMP
#define FLAT(clauses) OMP_LOOP(simd clauses)
#define NEST(depth, clauses) OMP_LOOP(clauses)
#define OUTER(clauses) OMP_LOOP(clauses)
#define INNER(clauses) OMP(simd clauses)
#elif defined FORM_KERNELS || defined FORM_RESTRICT
#define FLAT(clauses) ACC(kernels)
#define NEST(depth, clauses) ACC(kernels)
#define OUTER(clauses) ACC(kernels)
#define INNER(clauses)
#elif defined FORM_TUNED
#define FLAT(clauses) ACC(parallel loop gang worker vector clauses)
#define NEST(depth, clauses) FLAT(collapse(depth) clauses)
#define OUTER(clauses) ACC(parallel loop gang worker clauses)
#define INNER(clauses) ACC(loop vector clauses)
#else
#define FLAT(clauses) ACC(parallel loop clauses)
#define NEST(depth, clauses) ACC(parallel loop collapse(depth) clauses)
#define OUTER(clauses) ACC(parallel loop clauses)
#define INNER(clauses) ACC(loop clauses)
#endif

#if defined FORM_OPENMP || defined FORM_KERNELS || defined FORM_RESTRICT
#define SIZED(clauses) OUTER()
#define LEVEL(clauses)
#else
#define SIZED(clauses) ACC(parallel loop clauses)
#define LEVEL(clauses) ACC(loop clauses)
#endif

#ifdef FORM_OPENMP
#define ATOMIC OMP(atomic update)
#else
#define ATOMIC ACC(atomic update)
#endif

#if defined FORM_KERNELS && defined __GFORTRAN__
#define END !$acc end kernels
#else
#define END
#endif

#ifdef FORM_KERNELS
#define RESTRICT
#else
#define RESTRICT __restrict
#endif
/* clang-format on */

/* SPDX-License-Identifier: GPL-3.0-or-later */
