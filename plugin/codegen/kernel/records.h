/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Store the records of a warp's threads together, or pieces of their lines.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_RECORDS_H
#define ACCPLUG_CODEGEN_KERNEL_RECORDS_H

#include "codegen/kernel/emitter.h"

/* From here on IS_WHOLE says whether each lane has an iteration.  */
void records_note_warp (struct kernel *kernel, tree is_whole);
/* Store VALUES side by side from ADDRESS on, which is one of ACCESS's.  */
void store_together (struct kernel *kernel, int access, tree address,
                     value_list values);

/* Around a round of the unrolled SEQUENCE, for whose end its stores may wait.
 */
void pieces_begin (struct kernel *kernel, const struct plan_node *sequence);
void pieces_store (struct kernel *kernel, int loop);
/* Keep what STMT stores, if it waits.  */
bool hold_piece (struct kernel *kernel, const struct statement *stmt);

#endif
