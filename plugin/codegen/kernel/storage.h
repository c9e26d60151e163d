/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a kernel keeps the region's own variables and allocations.

   One that a single thread owns is a local variable, which ends up in registers
   if it can.  One that a row or a block shares is in shared memory.  Anything
   large, or sized at run time, is a slot in the launch's workspace, with a
   warp's elements interleaved so that its accesses coalesce.  Short slots move
   to shared memory at run time; see schedule/shape.c.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_STORAGE_H
#define ACCPLUG_CODEGEN_KERNEL_STORAGE_H

#include "codegen/kernel/emitter.h"

/* Space in the workspace for each group of threads that differ only in LEVELS.
   Return where the first group's starts, and in *UNIT_BYTES the size of one. */
tree workspace_slot (struct kernel *kernel, unsigned levels, tree host_bytes,
                     tree *unit_bytes);
/* The piece of shared memory of this thread's group.  */
tree shared_slot (struct kernel *kernel, unsigned levels, int64_t bytes);
/* The bytes that a block's own pieces take so far.  */
int64_t shared_in_use (struct kernel *kernel);
/* THREAD's slot among those at START.  If ELEMENT is not null, a warp's
   elements of that type are interleaved.  */
tree thread_slot (tree start, tree unit_bytes, tree thread, tree element);
/* The one type by whose whole elements LOOP touches BASE, if it can be
   interleaved; else null.  */
tree interleaved_type (struct kernel *kernel, int base, int loop);

/* Whether BASE lives only in the kernel.  */
bool is_own (struct kernel *kernel, int base);
/* Whether each thread has a copy of BASE, and keeps it up to date itself.  */
bool is_replicated (struct kernel *kernel, int base);
/* This is a value hook.  */
tree object_for (struct kernel *kernel, tree object, int base);
/* BASE's slot for this thread.  SIZE does not vary in the kernel.  */
tree private_storage (struct kernel *kernel, int base, tree size);
/* That slot if BASE has one yet, else null; and whether it is interleaved.  */
tree storage_slot (struct kernel *kernel, int base);
bool is_interleaved (struct kernel *kernel, int base);
/* Whether the allocation BASE can be a slot.  */
bool is_pooled (struct kernel *kernel, int base);

/* Copy CALL if it allocates or frees what the kernel keeps in another way.  */
bool copy_allocation (struct kernel *kernel, const struct statement *call);
void free_last_allocations (struct kernel *kernel);
/* The life of the region's variable OBJECT ends here.  */
void storage_clobber (struct kernel *kernel, tree object);

#endif
