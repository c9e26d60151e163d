/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the user what was decided about a region.

   In: the plans that were used, and what the source calls things.  Out: the
   notes of -fplugin-arg-accplug-info, and warnings.  A place is a number that
   only the output understands.  */

#ifndef ACCPLUG_REPORT_REPORT_H
#define ACCPLUG_REPORT_REPORT_H

#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* A format may have GCC's %qs, %< and %>.  */
  struct report_output
  {
    void (*note) (unsigned place, const char *format, ...); /* May be null.  */
    bool (*warn) (unsigned place, int option, const char *format, ...);
  };

  enum scalar_role
  {
    SCALAR_REDUCED,
    SCALAR_MAXIMUM, /* With its position.  */
    SCALAR_MINIMUM,
    SCALAR_PRIVATE,
    /* The rest matter only to an ordered plan.  */
    SCALAR_EXIT,
    SCALAR_SCANNED,
    SCALAR_SCANNED_IN_VAIN /* A reduction would do, if a clause allowed it.  */
  };

  struct source_scalar
  {
    enum scalar_role role;
    const char *name, *reduction; /* The name is empty if it has none.  */
  };

  struct source_loop
  {
    unsigned origin; /* Its parts and copies have the same; 0 for none.  */
    unsigned place;
    const struct source_scalar *scalars;
    int scalar_count;
    /* Of the statement that is its obstacle: the line, or 0; the scalar that it
       sets; and whether it is a reduction clause.  */
    int obstacle_line;
    const char *obstacle_name;
    bool is_obstacle_clause;
    bool is_retry; /* It repeats an atomic update until that holds.  */
    bool is_fatal; /* It leads only to the program's end.  */
    bool is_skewed, uses_tensors;
  };

  struct source_access
  {
    const char *quotation; /* As the user wrote it, if that can be told.  */
    const char *name, *reduction;
    int line;
    bool is_call; /* A callee gets the pointer.  */
  };

  /* Data that no clause names.  */
  struct source_data
  {
    const char *name;
    bool is_written, must_be_present;
    bool is_pointee; /* Each of many; the rest then says nothing.  */
    struct footprint range;
    bool is_bounded, is_result;
    enum
    {
      SECTION_NONE,
      SECTION_VECTOR,
      SECTION_ELEMENTS
    } section;
    int64_t element_bytes; /* Negative if that is not fixed.  */
    int64_t first_index;
  };

  struct source_call
  {
    unsigned place;
    const char *name;
  };

  struct report
  {
    struct report_output out;
    struct schedule *schedule;
    const struct kernel_plan *const *plans;
    int plan_count;
    bool is_fortran, is_kernels, is_routine;
    /* Loop 0 has the construct's place.  After the model's come those that GCC
       has optimised away.  */
    const struct source_loop *loops;
    int loop_count;
    const struct source_data *data;
    int data_count;
    /* Array intrinsics that gfortran leaves to its library.  */
    const struct source_call *intrinsics;
    int intrinsic_count;
    void *self;
    struct source_access (*describe) (void *self, int access);
  };

  void report_region (const struct report *report);

  /* optimisations.c.  The notes on what transform/ does, each at a loop's
   * PLACE.  */
  enum rewrite_note
  {
    NOTE_DISTRIBUTED,  /* Into NUMBER loops.  */
    NOTE_FUSED,        /* With the loop at the line NUMBER.  */
    NOTE_RECOMPUTED,   /* The same.  */
    NOTE_TIME_BLOCKED, /* NUMBER steps at once.  */
    NOTE_CACHED_TRANSFERS
  };

  void report_rewrite (struct report_output out, enum rewrite_note kind,
                       unsigned place, int number);
  void report_unstored (struct report_output out, unsigned place,
                        const char *name);

#ifdef __cplusplus
}
#endif

#endif
