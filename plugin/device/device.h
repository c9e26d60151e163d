/* Code that runs on a device: routines, library calls, and the image.

   The lowering builds each target's kernels as ordinary functions and hands
   them over here.  */

#ifndef ACCPLUG_DEVICE_DEVICE_H
#define ACCPLUG_DEVICE_DEVICE_H

#include "compat.h"
#include "directives/kinds.h"
#include "abi-compute.h"

/* Hook the passes that export routines, write the image and define thunks.  */
void device_register ();

/* The user's optimisation options followed by -O2, for TARGET's code; with
   TARGET 0, for the plain function that the analysis reads.  */
tree device_optimization_node (unsigned target);

/* The options of a launcher, which is long and has little to gain.  */
tree launcher_optimization_node ();

/* Call while gimplifying, as soon as the file is known to have device code.  */
void device_code_expected ();

/* Before GCC's early passes: make the outlined function REGION call private
   copies of its visible callees, such that early inlining flattens all but
   recursion into it, at -O0 too.  Calls go to a routine's bind target, and
   maths calls become const: device code sets no errno.  */
void device_prepare_region (cgraph_node *region);

#define KERNEL_ATTRIBUTE "accplug kernel"

/* KERNEL is in SSA form.  Fit the calls left in it to TARGET: clone callees,
   reach other files' routines, the maths library, printf and libgfortran, and
   diagnose at the user's line what TARGET cannot run.  An nvptx kernel becomes
   an entry of the image under its assembler name, and leaves the host's
   code.  */
void device_add_kernel (cgraph_node *kernel, accplug_target target);

/* The address of this file's struct accplug_image.  */
tree device_image_address ();

/* The address of a struct accplug_routine that lists the globals and the other
   files' routines reached by the kernels added since the last call; a null
   pointer if there are none.  */
tree device_take_needs ();

/* The accplug_kernel_flag bits that CALL, left in a region after inlining,
   gives to its kernel.  */
unsigned device_call_flags (const gcall *call);

/* The front ends record each routine directive.  LEVEL is CLAUSE_GANG,
   CLAUSE_WORKER, CLAUSE_VECTOR or CLAUSE_SEQ.  Names are assembler names where
   there is no decl yet.  */
struct routine
{
  tree decl;
  const char *name;
  location_t location;
  clause_kind level;
  bool nohost;
  tree bind_decl;
  const char *bind_name;
  const char *cpu_bind_name; /* Under a device_type for the host's cores.  */
};

void routine_record (const routine &);
const routine *routine_find (tree decl);

/* The decl of the runtime's function NAME, of type TYPE.  The object gets a
   thunk for it, which loads the runtime.  */
tree runtime_function (const char *name, tree type);

#endif
