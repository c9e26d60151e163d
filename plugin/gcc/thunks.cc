/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plugin cannot add a library to the link line.  So each object defines the
   runtime's functions that it refers to, as thunks that load the runtime:

     NAME (ARGS)
     {
       static void *target;
       if (!target)
         target = __accplug_resolve_2 ("NAME");
       return target (ARGS);
     }

   They are weak and COMDAT, so a program keeps one of each.  Those of the acc_*
   routines are protected, which hides libgomp's from the whole program.  */

#include "gcc/thunks.h"
#include "gcc/edit.h"
#include "gcc/optimize.h"
#include "gcc/own-files.h"
#include "gcc/words.h"
#include "gcc/keep.h"
#include "accplug-config.h"

#include <dlfcn.h>

static const char runtime_soname[] = "libgomp-ext.so.1";

static const char *const user_routines[] = {
#define ACCPLUG_ROUTINE(NAME) #NAME,
#include "common/routines.def"
#undef ACCPLUG_ROUTINE
};

/* The functions that the plugin itself calls.  */
static std::map<std::string, tree> runtime_decls;

tree
runtime_function (const char *name, tree type)
{
  tree &decl = runtime_decls[name];
  if (!decl)
    decl = keep (external_function (name, type));
  return decl;
}

/* A function with parameters and no body yet.  */
static tree
start_function (const char *name, tree type, symbol_visibility visibility)
{
  tree decl = external_function (name, type);
  DECL_EXTERNAL (decl) = 0;
  TREE_STATIC (decl) = TREE_USED (decl) = DECL_IGNORED_P (decl) = 1;
  DECL_UNINLINABLE (decl) = DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (decl) = 1;
  DECL_VISIBILITY (decl) = visibility;
  DECL_VISIBILITY_SPECIFIED (decl) = 1;
  add_attribute (decl, "noipa");
  add_attribute (decl, "no_profile_instrument_function");
  add_attribute (decl, "no_sanitize",
                 build_int_cst (unsigned_type_node, UINT_MAX));

  tree *last = &DECL_ARGUMENTS (decl);
  for (tree item = TYPE_ARG_TYPES (type);
       item && !VOID_TYPE_P (TREE_VALUE (item)); item = TREE_CHAIN (item))
    {
      *last = build_decl (BUILTINS_LOCATION, PARM_DECL, NULL_TREE,
                          TREE_VALUE (item));
      DECL_ARG_TYPE (*last) = TREE_VALUE (item);
      DECL_CONTEXT (*last) = decl;
      DECL_ARTIFICIAL (*last) = TREE_USED (*last) = 1;
      last = &DECL_CHAIN (*last);
    }
  DECL_RESULT (decl) = build_decl (BUILTINS_LOCATION, RESULT_DECL, NULL_TREE,
                                   TREE_TYPE (type));
  DECL_CONTEXT (DECL_RESULT (decl)) = decl;
  DECL_ARTIFICIAL (DECL_RESULT (decl)) = 1;
  DECL_INITIAL (decl) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (decl)) = decl;
  return decl;
}

static tree
sequence (std::initializer_list<tree> steps)
{
  tree list = NULL_TREE;
  for (tree step : steps)
    append_to_statement_list (step, &list);
  return list;
}

/* Give DECL the body STEPS, and have it return RESULT.  */
static void
finish_function (tree decl, std::initializer_list<tree> steps, tree result)
{
  tree body = sequence (steps);
  if (!VOID_TYPE_P (TREE_TYPE (result)))
    result = build1 (
        RETURN_EXPR, void_type_node,
        build2 (MODIFY_EXPR, TREE_TYPE (result), DECL_RESULT (decl), result));
  append_to_statement_list (result, &body);
  DECL_SAVED_TREE (decl) = body;

  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (decl) = launcher_optimization_node ();
  push_struct_function (decl);
  cfun->function_end_locus = BUILTINS_LOCATION;
  pop_cfun ();
  make_decl_one_only (decl, DECL_ASSEMBLER_NAME (decl));
  gimplify_function_tree (decl);
  cgraph_node::add_new_function (decl, false);
  cgraph_node::get (decl)->set_comdat_group (DECL_ASSEMBLER_NAME (decl));
}

static tree
static_pointer (const char *name)
{
  tree variable = build_decl (
      BUILTINS_LOCATION, VAR_DECL,
      get_identifier (ACONCAT (("__accplug_address.", name, NULL))),
      ptr_type_node);
  SET_DECL_ASSEMBLER_NAME (variable, DECL_NAME (variable));
  TREE_STATIC (variable) = TREE_USED (variable) = 1;
  DECL_ARTIFICIAL (variable) = DECL_IGNORED_P (variable) = 1;
  varpool_node::add (variable);
  return variable;
}

static tree
call_libc (const char *name, tree result, std::vector<tree> arguments)
{
  std::vector<tree> types;
  for (tree argument : arguments)
    types.push_back (TREE_TYPE (argument));
  tree type = build_function_type_array (result, types.size (), types.data ());
  return build_call_expr_loc_array (BUILTINS_LOCATION,
                                    external_function (name, type),
                                    arguments.size (), arguments.data ());
}

static void
make_weak (tree decl)
{
  DECL_WEAK (decl) = 1;
  add_attribute (decl, "weak");
}

/* Before glibc 2.34 the loader's functions are in libdl, which a user's link
   does not name.  The linker lets a weak reference bind to it all the same,
   since libgomp needs it.  */
static tree
call_loader (const char *name, std::vector<tree> arguments)
{
  tree call = call_libc (name, ptr_type_node, arguments);
  if (ACCPLUG_HAVE_LIBDL)
    make_weak (get_callee_fndecl (call));
  return call;
}

/* A call that keeps libgomp, and so libdl, in a link with --as-needed.  */
static tree
keep_libdl ()
{
  return ACCPLUG_HAVE_LIBDL ? call_libc ("omp_in_final", integer_type_node, {})
                            : build_empty_stmt (BUILTINS_LOCATION);
}

static tree
if_null (tree pointer, tree action)
{
  return build3 (
      COND_EXPR, void_type_node,
      build2 (EQ_EXPR, boolean_type_node, pointer, null_pointer_node), action,
      NULL_TREE);
}

static tree
unless_null (tree pointer, tree action)
{
  return build3 (
      COND_EXPR, void_type_node,
      build2 (NE_EXPR, boolean_type_node, pointer, null_pointer_node), action,
      NULL_TREE);
}

static tree
assign (tree variable, tree value)
{
  return build2 (MODIFY_EXPR, ptr_type_node, variable, value);
}

/* The runtime holds the process's devices, so it is never unloaded.  */
static tree
open_runtime (tree handle, const char *file)
{
  tree mode = build_int_cst (integer_type_node, RTLD_NOW | RTLD_NODELETE);
  return if_null (
      handle,
      assign (handle, call_loader ("dlopen", { string_address (file), mode })));
}

static tree
fail (const char *advice)
{
  tree type = build_varargs_function_type_list (
      integer_type_node, integer_type_node, const_ptr_type_node, NULL_TREE);
  tree report
      = build_call_expr (external_function ("dprintf", type), 4,
                         build_int_cst (integer_type_node, 2),
                         string_address ("accplug: %s\n  %s\n"),
                         call_loader ("dlerror", {}), string_address (advice));
  return build2 (COMPOUND_EXPR, void_type_node, report,
                 call_libc ("exit", void_type_node, { integer_one_node }));
}

/* The address of the function NAME, or null if the program has none.  */
static tree
optional_function (const char *name)
{
  symtab_node *known = symtab_node::get_for_asmname (get_identifier (name));
  tree decl = known ? known->decl
                    : external_function (name, build_function_type_list (
                                                   void_type_node, NULL_TREE));
  if (!known)
    {
      make_weak (decl);
      /* A stub's address would seem to be the executable's own function.  */
      add_attribute (decl, "noplt");
    }
  return fold_convert (ptr_type_node, build_fold_addr_expr (decl));
}

/* Tell the runtime of a tool that was linked in, which it could not look up.
   A static libgomp has a function of that name too, which only aborts.  */
static tree
announce_tool (tree handle)
{
  tree tool = optional_function ("acc_register_library");
  tree add = save_expr (
      call_loader ("dlsym", { handle, string_address ("accplug_add_tool") }));
  tree type
      = build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
  tree call = build_call_nary (
      void_type_node, build1 (NOP_EXPR, build_pointer_type (type), add), 1,
      unshare_expr (tool));
  return if_null (optional_function ("goacc_profiling_initialize"),
                  unless_null (tool, unless_null (add, call)));
}

/* The function that finds a name in the runtime, or ends the program.  */
static tree
define_resolver ()
{
  tree decl = start_function (
      "__accplug_resolve_2",
      build_function_type_list (ptr_type_node, const_ptr_type_node, NULL_TREE),
      VISIBILITY_HIDDEN);
  tree handle = static_pointer ("runtime");
  tree address
      = save_expr (call_loader ("dlsym", { handle, DECL_ARGUMENTS (decl) }));
  tree load = sequence (
      { keep_libdl (), open_runtime (handle, runtime_soname),
        open_runtime (handle, plugin_file (runtime_soname)),
        if_null (handle, fail ("install accplug's runtime, or add the folder "
                               "of libgomp-ext.so.1 to LD_LIBRARY_PATH")),
        announce_tool (handle) });
  finish_function (
      decl,
      { if_null (handle, load),
        if_null (address, fail ("this program needs a newer libgomp-ext")) },
      address);
  return decl;
}

static void
define_thunk (const char *name, tree type, symbol_visibility visibility,
              tree resolver)
{
  tree decl = start_function (name, type, visibility);
  tree target = static_pointer (name);
  std::vector<tree> arguments;
  for (tree item = DECL_ARGUMENTS (decl); item; item = DECL_CHAIN (item))
    arguments.push_back (item);
  tree call = build_call_array_loc (
      BUILTINS_LOCATION, TREE_TYPE (type),
      build1 (NOP_EXPR, build_pointer_type (type), target), arguments.size (),
      arguments.data ());
  tree resolve
      = assign (target, build_call_expr (resolver, 1, string_address (name)));
  finish_function (decl, { if_null (target, resolve) }, call);
}

/* Users declare the acc_* routines in many ways, or not at all, and one thunk
   serves every object.  None takes more than six words.  */
static tree
user_routine_type ()
{
  std::vector<tree> words (6, ptr_type_node);
  return build_function_type_array (ptr_type_node, words.size (),
                                    words.data ());
}

bool
is_runtime_routine (const char *name)
{
  if (!startswith (name, "acc_"))
    return false;
  for (const char *routine : user_routines)
    if (strcmp (name, routine) == 0)
      return true;
  return false;
}

/* A file that was compiled without the plugin may choose the device before any
   directive has loaded the runtime, which then takes over its other calls.  */
static void
add_first_routines (std::set<std::string> *names)
{
  for (std::string routine :
       { "acc_init", "acc_get_num_devices", "acc_get_device_num",
         "acc_get_device_type", "acc_set_device_num", "acc_set_device_type" })
    for (const std::string &name : { routine, routine + "_h_" })
      if (!symtab_node::get_for_asmname (get_identifier (name.c_str ())))
        names->insert (name);
}

void
define_thunks ()
{
  std::set<std::string> names;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (!node->definition && (node->callers || node->referred_to_p ()))
      {
        const char *name = symbol_name (node->decl);
        if (runtime_decls.count (name) || is_runtime_routine (name))
          names.insert (name);
      }
  symtab_node *entry = symtab_node::get_for_asmname (get_identifier ("main"));
  if (entry && entry->definition)
    add_first_routines (&names);
  if (names.empty ())
    return;

  tree resolver = define_resolver ();
  for (const std::string &name : names)
    if (is_runtime_routine (name.c_str ()))
      define_thunk (name.c_str (), user_routine_type (), VISIBILITY_PROTECTED,
                    resolver);
    else
      define_thunk (name.c_str (), TREE_TYPE (runtime_decls[name]),
                    VISIBILITY_HIDDEN, resolver);
  symtab->process_new_functions ();
}
