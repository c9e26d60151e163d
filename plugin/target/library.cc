/* Decide which library calls device code may make.

   multicore calls the host's libraries.  So does sim, but it refuses what a GPU
   could not run.  For nvptx, the calls stay for ptx/link.c to resolve.  */

#include "target/library.h"
#include "accplug-config.h"
#include "gcc/edit.h"
#include "target/queries.h"
#include "gcc/refuse.h"
#include "gcc/thunks.h"
#include "gcc/own-files.h"
#include "gcc/keep.h"
#include "ir/routine.h"

const ptx_libraries *
device_libraries ()
{
  static ptx_libraries libraries;
  if (!libraries.own)
    {
      const char *chosen = getenv ("ACCPLUG_LIBDEVICE");
      libraries = { chosen ? chosen : plugin_file ("libdevice.ptx"),
                    plugin_file ("library.ptx"), ACCPLUG_NVPTX_DIR };
    }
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
      || startswith (name, "_gfortran_") || is_runtime_routine (name))
    return true;
  /* The user's own headers may be on the system's path.  */
  return DECL_IN_SYSTEM_HEADER (callee)
         && (!routine_find (callee) || libraries_have (name));
}

/* The names of the fields that are set in the I/O block of CALL, each with the
   value that the nearest store gives it.  */
static std::map<std::string, tree>
io_settings (gcall *call)
{
  std::map<std::string, tree> settings;
  tree block = get_base_address (
      build_simple_mem_ref (unshare_expr (gimple_call_arg (call, 0))));
  for (auto at = gsi_for_stmt (call); !gsi_end_p (at); gsi_prev (&at))
    {
      gimple *store = gsi_stmt (at);
      tree place = gimple_assign_single_p (store) ? gimple_assign_lhs (store)
                                                  : NULL_TREE;
      if (place && TREE_CODE (place) == COMPONENT_REF
          && get_base_address (place) == block)
        settings.emplace (
            IDENTIFIER_POINTER (DECL_NAME (TREE_OPERAND (place, 1))),
            gimple_assign_rhs1 (store));
    }
  return settings;
}

/* Whether the Fortran WRITE that CALL starts is list-directed, and goes to
   standard output or standard error.  */
static bool
is_plain_print (gcall *call)
{
  const int list_directed = 1 << 7;
  std::map<std::string, tree> settings = io_settings (call);
  tree flags = settings["flags"], unit = settings["unit"];
  if (!flags || TREE_CODE (flags) != INTEGER_CST
      || wi::to_widest (flags) != list_directed)
    return false;
  return unit && TREE_CODE (unit) == INTEGER_CST
         && (wi::to_widest (unit) == 6 || wi::to_widest (unit) == 0);
}

/* The name that _gfortran_st_write gets where it is known to print plainly.  */
static const char PLAIN_PRINT[] = "print";

static bool
starts_other_write (tree callee)
{
  return strcmp (symbol_name (callee), "_gfortran_st_write") == 0
         && !id_equal (DECL_NAME (callee), PLAIN_PRINT);
}

void
note_plain_print (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!starts_other_write (callee) || !is_plain_print (call))
    return;
  static tree plain
      = keep (external_function (symbol_name (callee), TREE_TYPE (callee)));
  DECL_NAME (plain) = get_identifier (PLAIN_PRINT);
  redirect_call (call, plain);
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
needs_host (const char *name)
{
  return is_one_of (name, { "rand", "srand", "random", "drand48", "strtok",
                            "getenv", "time", "clock" })
         || startswith (name, "_gfortran_rand")
         || startswith (name, "_gfortran_arandom")
         || startswith (name, "_gfortran_irand");
}

static bool
writes_to_stream (const char *name)
{
  return is_one_of (name, { "fprintf", "fputs", "fputc", "fwrite", "fflush",
                            "__fprintf_chk" })
         || startswith (name, "_ZNSo") || startswith (name, "_ZSt16__ostream")
         || startswith (name, "_ZStls");
}

static void
refuse_call (gcall *call, const char *name)
{
  if (startswith (name, "_gfortran_st_")
      || startswith (name, "_gfortran_transfer_"))
    refuse (call,
            "the only I/O in device code is %<print *%> and %<write (*,*)%>");
  else if (writes_to_stream (name))
    refuse (call, "device code cannot write to a stream; use %<printf%>");
  else
    refuse (call,
            "%qs has no device code, but %qs calls it; move the call out of "
            "the compute construct",
            user_name (gimple_call_fndecl (call)),
            user_name (source_function (call)));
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
                    { "accplug_use_device", "accplug_wait", "accplug_init",
                      "accplug_shutdown", "accplug_set_device",
                      "accplug_set_default_async" });
}

void
fit_library_call (gcall *call, accplug_target target)
{
  tree callee = gimple_call_fndecl (call);
  const char *name = symbol_name (callee);
  if (target == ACCPLUG_TARGET_MULTICORE)
    return;
  if (is_host_directive (name))
    refuse (call, "device code reaches this directive, which "
                  "only the host can carry out");
  if (startswith (name, "accplug_") || startswith (name, "__accplug_"))
    return;
  if (is_new (name) || is_delete (name))
    call_builtin_instead (call,
                          is_new (name) ? BUILT_IN_MALLOC : BUILT_IN_FREE);
  else if (writes_to_stream (name) || needs_host (name)
           || is_runtime_routine (name) || starts_other_write (callee)
           || (ACCPLUG_HAVE_NVPTX && !may_expand_inline (callee)
               && !libraries_have (name)))
    refuse_call (call, name);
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
  bool prints = is_one_of (name, { "printf", "__printf_chk", "puts", "putchar",
                                   "_gfortran_runtime_warning_at" })
                || startswith (name, "_gfortran_st_");
  bool stops = (flags & ECF_NORETURN)
               && !fndecl_built_in_p (callee, BUILT_IN_UNREACHABLE);
  return prints || stops ? ACCPLUG_KERNEL_PRINTS : 0;
}
