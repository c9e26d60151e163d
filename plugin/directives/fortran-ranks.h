/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept an allocatable argument of the wrong rank, as nvfortran does, where
   the subroutine does nothing with it but deallocate it.

   The call passes a stand-in of the right rank, and the argument shares its
   fate. Valid Fortran is left as it is.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_RANKS_H
#define ACCPLUG_DIRECTIVES_FORTRAN_RANKS_H

#include "directives/fortran-source.h"

struct rewriter;

/* For the subroutine whose HEADING has just been read from SOURCE, the detail
   of a SYMBOL_RELEASES, which the caller frees; null if it has no such dummy.
 */
char *fortran_released_dummies (const struct fortran_source *source,
                                const struct fortran_statement *heading);

void respell_wrong_ranks (struct rewriter *rewriter);

#endif
