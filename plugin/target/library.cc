/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide which library calls device code may make.

   multicore calls the host's libraries.  So does sim, but it refuses what a GPU
   could not run.  For nvptx, the calls stay for ptx/link.c to resolve.  */

#include "target/library.h"
#include "target/wide-reals.h"
#include "accplug-config.h"
#include "gcc/edit.h"
#include "target/queries.h"
#include "gcc/thunks.h"
#include "gcc/own-files.h"
#include "gcc/keep.h"
#include "ir/routine.h"
#include "target/output.h"
#include "target/random.h"
#include "target/unrunnable.h"
#include "gcc/descriptor.h"

#include <fnmatch.h>

static unsigned unused_sizes = ~0U;

const ptx_libraries *
device_libraries ()
{
  static ptx_libraries libraries;
  if (!libraries.own)
    {
      const char *chosen = getenv ("ACCPLUG_LIBDEVICE");
      libraries = { chosen ? chosen : plugin_file ("libdevice.ptx"),
                    plugin_file ("library.ptx"), ACCPLUG_NVPTX_DIR, 0 };
    }
  libraries.unused_sizes = unused_sizes;
  return &libraries;
}

tree
const_twin (tree decl)
{
  static std::map<tree, tree> twins;
  tree &twin = twins[decl];
  if (!twin)
    {
      twin = keep (external_function (symbol_name (decl), TREE_TYPE (decl)));
      DECL_NAME (twin) = DECL_NAME (keep (decl));
      if (fndecl_built_in_p (decl))
        set_decl_built_in_function (twin, BUILT_IN_NORMAL,
                                    DECL_FUNCTION_CODE (decl));
      TREE_READONLY (twin) = 1;
      add_attribute (twin, "leaf");
    }
  return twin;
}

static bool
is_one_of (const char *name, std::initializer_list<const char *> names)
{
  for (const char *other : names)
    if (strcmp (name, other) == 0)
      return true;
  return false;
}

static bool
is_new (const char *name)
{
  return is_one_of (name, { "_Znwm", "_Znam" });
}

static bool
is_delete (const char *name)
{
  return is_one_of (name, { "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm" });
}

static bool
libraries_have (const char *name)
{
  static std::map<std::string, bool> known;
  auto found = known.find (name);
  if (found != known.end ())
    return found->second;
  /* The back end renames these.  */
  const char *spelling = is_one_of (name, { "malloc", "free", "realloc" })
                             ? ACONCAT (("__nvptx_", name, NULL))
                             : name;
  return known[name] = ptx_library_has (device_libraries (), spelling);
}

bool
is_library_function (tree callee)
{
  const char *name = symbol_name (callee);
  if (fndecl_built_in_p (callee) || is_query (callee) || is_new (name)
      || is_delete (name) || DECL_SOURCE_LOCATION (callee) == BUILTINS_LOCATION
      || startswith (name, "_gfortran_") || is_runtime_routine (name)
      || is_wide_real_function (callee))
    return true;
  /* The user's own headers may be on the system's path.  */
  return DECL_IN_SYSTEM_HEADER (callee)
         && (!routine_find (callee) || libraries_have (name));
}

/* Whether the offload compiler may need no library for CALLEE.  If it does need
   one that is missing, linking the image says so.  */
static bool
may_expand_inline (tree callee)
{
  const char *name = user_name (callee);
  return fndecl_built_in_p (callee, BUILT_IN_NORMAL)
         && (startswith (name, "__")
             || ALLOCA_FUNCTION_CODE_P (DECL_FUNCTION_CODE (callee))
             || is_one_of (name, { "isnan", "isinf", "signbit", "finite", "abs",
                                   "labs", "llabs" }));
}

/* newlib has more, but those need an operating system, or keep state that the
   threads would share.  */
static bool
needs_host (gcall *call)
{
  const char *name = symbol_name (gimple_call_fndecl (call));
  /* Its conversions of reals share one buffer.  */
  if (fnmatch ("?(__)s?(n)printf?(_chk)", name, FNM_EXTMATCH) == 0)
    for (unsigned index = 0; index < gimple_call_num_args (call); index++)
      if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (gimple_call_arg (call, index))))
        return true;
  return is_one_of (name, { "rand", "srand", "random", "drand48", "strtok",
                            "getenv", "time", "clock", "perror" })
         || startswith (name, "_gfortran_rand")
         || startswith (name, "_gfortran_irand");
}

std::string
lack_of_code (gcall *call)
{
  return "'" + spoken_name (gimple_call_fndecl (call))
         + "' has no device code, but '" + caller_name (call) + "' calls it";
}

bool
moves_data (tree callee)
{
  const char *name = symbol_name (callee);
  return startswith (name, "accplug_data_")
         || startswith (name, "accplug_argument_")
         || is_one_of (name, { "accplug_update", "accplug_declare",
                               "accplug_undeclare", "accplug_forget" });
}

/* Whether NAME carries out a directive that only the host can.  */
static bool
is_host_directive (const char *name)
{
  return is_one_of (name,
                    { "accplug_use_device", "accplug_init", "accplug_shutdown",
                      "accplug_set_device", "accplug_set_default_async" });
}

std::string
library_call_obstacle (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const char *name = symbol_name (callee);
  if (is_host_directive (name))
    return "device code reaches this directive, which only the host can carry "
           "out";
  if (startswith (name, "_gfortran_st_")
      || startswith (name, "_gfortran_transfer_"))
    return "the only I/O in device code is 'write', 'print' and 'flush' on an "
           "external unit";
  if (is_random_draw (call))
    return "device code can call 'random_number' only in a compute construct, "
           "in the procedures of its file, and in the routines of a module "
           "that it calls by name";
  if (startswith (name, "accplug_") || startswith (name, "__accplug_")
      || is_new (name) || is_delete (name)
      || (!needs_host (call) && !is_output (call)
          && !is_stream (gimple_call_return_type (call))
          && !is_runtime_routine (name)
          && (!ACCPLUG_HAVE_NVPTX || may_expand_inline (callee)
              || is_wide_real_function (callee) || libraries_have (name))))
    return "";
  return lack_of_code (call) + "; move the call out of the compute construct";
}

/* Make CALL one of sim's own form of the C library's NAME.  */
static void
use_sim_heap (gcall *call, const char *name)
{
  bool is_free = strcmp (name, "free") == 0;
  std::vector<tree> arguments = { gimple_call_arg (call, 0) };
  if (is_one_of (name, { "calloc", "realloc" }))
    arguments.push_back (gimple_call_arg (call, 1));
  gimple_seq sequence = NULL;
  tree memory
      = append_call (&sequence, ACONCAT (("accplug_sim_", name, NULL)),
                     is_free ? void_type_node : ptr_type_node, arguments);
  replace_call (call, sequence, memory);
}

/* CALL moves the elements of the Fortran array that is its second argument.  */
static void
note_element_size (gcall *call)
{
  tree given = gimple_call_arg (call, 1), type = TREE_TYPE (given);
  if (TREE_CODE (given) == ADDR_EXPR)
    type = TREE_TYPE (TREE_OPERAND (given, 0));
  else if (POINTER_TYPE_P (type))
    type = TREE_TYPE (type);
  /* By now only a descriptor's name tells its elements.  */
  const char *name = is_descriptor (type) && TYPE_IDENTIFIER (type)
                         ? IDENTIFIER_POINTER (TYPE_IDENTIFIER (type))
                         : "";
  unsigned bytes = 0;
  if (fnmatch ("array??_@(integer|logical|real|complex)\\(kind=[1248]\\)", name,
               FNM_EXTMATCH)
      == 0)
    bytes = (strchr (name, '=')[1] - '0') * (strstr (name, "complex") ? 2 : 1);
  unused_sizes &= bytes ? ~bytes : 0;
}

/* A GPU has no fortified functions.  GCC calls the plain one where the object's
   size is unknown and nothing else is to be checked.  */
static void
drop_fortification (gcall *call, const char *name)
{
  unsigned size = gimple_call_num_args (call) - 1;
  if (strstr (name, "printf"))
    {
      size = strstr (name, "snprintf") ? 3 : 2;
      gimple_call_set_arg (call, size - 1, integer_zero_node);
    }
  gimple_call_set_arg (call, size, build_all_ones_cst (size_type_node));
  update_stmt (call);
}

void
fit_library_call (gcall *call, accplug_target target)
{
  const char *name = symbol_name (gimple_call_fndecl (call));
  /* The calling thread has itself run the constructs that it would wait for. */
  if (strcmp (name, "accplug_wait") == 0)
    return replace_call (call, NULL, NULL_TREE);
  if (target == ACCPLUG_TARGET_NVPTX
      && gimple_call_builtin_p (call, BUILT_IN_NORMAL)
      && fnmatch ("__@(mem*|st[rp]*|s?(n)printf)_chk", name, FNM_EXTMATCH) == 0)
    drop_fortification (call, name);
  if (fnmatch ("_gfortran_@(spread|pack|unpack|cshift)*", name, FNM_EXTMATCH)
      == 0)
    note_element_size (call);
  bool is_operator = is_new (name) || is_delete (name);
  if (target == ACCPLUG_TARGET_SIM
      && (is_operator
          || is_one_of (name, { "malloc", "calloc", "realloc", "free" })))
    use_sim_heap (call, !is_operator    ? name
                        : is_new (name) ? "malloc"
                                        : "free");
  else if (is_operator && target != ACCPLUG_TARGET_MULTICORE)
    call_builtin_instead (call,
                          is_new (name) ? BUILT_IN_MALLOC : BUILT_IN_FREE);
}

unsigned
device_call_flags (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  int flags = gimple_call_flags (call);
  if (gimple_call_internal_p (call))
    return 0;
  if (!callee || visible_body (callee) || !is_library_function (callee))
    return ACCPLUG_KERNEL_CALLS
           | (flags & (ECF_CONST | ECF_PURE)
                  ? 0
                  : ACCPLUG_KERNEL_WRITES_ANYWHERE | ACCPLUG_KERNEL_PRINTS);

  const char *name = symbol_name (callee);
  bool prints = is_output (call)
                || is_one_of (name, { "accplug_output_end",
                                      "_gfortran_runtime_warning_at" });
  bool stops = (flags & ECF_NORETURN)
               && !fndecl_built_in_p (callee, BUILT_IN_UNREACHABLE);
  if (prints || stops)
    return ACCPLUG_KERNEL_PRINTS;
  return startswith (name, "_gfortran_") && !(flags & (ECF_CONST | ECF_PURE))
             ? ACCPLUG_KERNEL_GETS_RESULTS
             : 0;
}
