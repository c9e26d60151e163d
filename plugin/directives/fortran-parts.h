/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the rewriter share; see fortran-rewrite.h.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_PARTS_H
#define ACCPLUG_DIRECTIVES_FORTRAN_PARTS_H

#include "directives/fortran-intent.h"
#include "directives/fortran-rewrite.h"
#include "directives/fortran-scope.h"
#include "directives/fortran-symbols.h"
#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <stdint.h>

#define NO_SITE SIZE_MAX

/* A DO, or a directive with a body, that has not ended yet.  */
struct frame
{
  bool is_do;
  size_t site; /* Its directive, or NO_SITE.  */
  const struct fortran_scope *scope;
  unsigned label; /* That ends the DO.  */
  bool in_block;  /* A BLOCK was put around the DO.  */
  size_t owner;   /* The site that may take a DO inside this.  */
  unsigned depth; /* The indices from OWNER to such a DO.  */
  /* Of an atomic.  */
  unsigned statements_left;
  struct fortran_position start;
  bool is_refused; /* By gfortran's own directive.  */
  bool is_second;  /* One OpenMP directive opened it and the frame before.  */
};

struct rewriter
{
  struct fortran_rewrite result;
  struct fortran_edits edits;
  struct fortran_intents intents;
  enum directive_language language;
  bool stdpar;
  struct fortran_statement statement; /* The current one.  */
  bool has_moved_label; /* Its label is on a statement of ours.  */
  struct fortran_position unit_start; /* The end of the program unit before.  */
  struct fortran_scope *scope;
  /* What the file's finished modules and types have declared.  */
  struct fortran_scope *module_names, *component_names;
  struct fortran_symbols symbols;
  struct frame *frames;
  size_t frame_count;
  size_t waiting_loop; /* A loop directive whose DO comes next.  */
  struct fortran_position waiting_loop_start;
  size_t waiting_routine; /* A routine directive before its procedure.  */
  /* The directives, as bits, whose optional "end" may come now.  */
  unsigned optional_ends;
  unsigned masked_depth; /* Open "where" and "forall" constructs.  */
  bool has_dropped_openmp;
  size_t target_site;   /* The last compute construct that was OpenMP's.  */
  bool has_taken_teams; /* The next directive went into that.  */
  bool after_error; /* An "end" may belong to a directive that was refused.  */
};

/* Where statements go, and the line that they stand for.  */
struct pen
{
  struct fortran_edits *edits;
  struct fortran_position where;
  size_t blamed;
};

#define WRITE(PEN, ...)                                                        \
  fortran_insert ((PEN).edits, (PEN).where, (PEN).blamed, 0,                   \
                  string_format (__VA_ARGS__))

/* fortran-sites.c  */
void rewriter_report (struct rewriter *rewriter,
                      struct fortran_position position, char *text);
struct fortran_site *site_at (const struct rewriter *rewriter, size_t site);
/* Report that the directive of SITE has the PROBLEM.  */
void report_site (struct rewriter *rewriter, size_t site, const char *problem);
size_t add_site (struct rewriter *rewriter, enum fortran_site_kind kind,
                 struct directive *directive);
/* TEXT, which this frees, parsed; or null after an error at POSITION.  */
struct directive *rewriter_parse (struct rewriter *rewriter, char *text,
                                  struct fortran_position position);
struct pen before_statement (struct rewriter *rewriter);
struct pen after_statement (struct rewriter *rewriter);
void write_value (struct pen pen, const char *selector, bool is_expression);
void write_marker (struct rewriter *rewriter, struct pen pen, size_t site);

/* fortran-frames.c  */
struct frame *top_frame (const struct rewriter *rewriter);
enum directive_kind kind_of (const struct rewriter *rewriter,
                             const struct frame *frame);
bool is_atomic (const struct rewriter *rewriter, const struct frame *frame);
bool inside_compute_construct (const struct rewriter *rewriter);
/* End the innermost frame, at PEN.  */
void close_frame (struct rewriter *rewriter, struct pen pen);
/* End the innermost frame, although the user has not.  */
void abandon_frame (struct rewriter *rewriter);
/* Refuse a directive that waits for something other than what has come.  */
void abandon_waiting_loop (struct rewriter *rewriter);

/* fortran-directives.c  */
/* Make SITE the routine directive of the current procedure.  */
void attach_routine (struct rewriter *rewriter, size_t site);
/* Act as if the directive TEXT, which this frees, stood before the current
   statement.  */
void put_directive (struct rewriter *rewriter, char *text);
void handle_directive (struct rewriter *rewriter);

/* fortran-loops.c  */
/* Append " CLAUSE(LIST)" to *TEXT.  */
void append_clause (char **text, const char *clause, struct span list);
/* Add CLAUSES to the directive of SITE.  */
void extend_directive (struct rewriter *rewriter, size_t site,
                       const char *clauses);
void open_do (struct rewriter *rewriter, const struct fortran_do *loop);
/* Close the loops that the current statement ends.  */
void close_loops (struct rewriter *rewriter);

/* fortran-units.c  */
enum fortran_scope_event follow_scope (struct rewriter *rewriter);

/* fortran-logicals.c  */
/* Patch "==" and "/=" between logicals to ".eqv." and ".neqv.".  */
void respell_logical_comparisons (struct rewriter *rewriter,
                                  struct fortran_statement *statement);
/* The same for the condition TEXT of a clause.  The caller frees the result. */
char *respell_condition (struct rewriter *rewriter, const char *text);

/* fortran-openmp.c  */
/* Translate the current directive, one of OpenMP's, if it is about a device.
   Return whether it was.  */
bool handle_openmp (struct rewriter *rewriter);
/* Follow or refuse the current statement's calls of OpenMP's routines.  */
void follow_openmp_calls (struct rewriter *rewriter);
/* Declare what the scope's "declare target" directives have named.  */
void finish_declare_target (struct rewriter *rewriter);

/* fortran-respell.c  */
/* No interface can take the address of any kind of pointer, so a call of
   acc_attach or acc_detach becomes the directive that means the same.  */
void respell_attach_call (struct rewriter *rewriter);
/* gfortran orders the loop of "a(2:n) = a(1:n-1)" so as to need no temporary,
   which makes it sequential.  Directly in a kernels construct, ask for one.  */
void respell_shifted_assignment (struct rewriter *rewriter);
/* Programs carry OpenMP's "simd", "parallel do" or "target teams" on the loops
   that they offload. Drop those among the lines from FIRST to the current
   statement, if IS_OFFLOADED. Their "end" is optional, so it can go wherever it
   stands.  */
void drop_openmp (struct rewriter *rewriter, size_t first, bool is_offloaded);

#endif
