/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's headers, and every difference between its versions.  No other file
   tests a version.  */

#ifndef ACCPLUG_GCC_COMPAT_H
#define ACCPLUG_GCC_COMPAT_H

#include "gcc/headers.h"

#if BUILDING_GCC_MAJOR >= 16
#include "diagnostics/text-sink.h"
#define DK_SORRY diagnostics::kind::sorry
#define diagnostic_finalizer diagnostics::text_finalizer
#elif BUILDING_GCC_MAJOR == 15
#include "diagnostic-format-text.h"
#define diagnostic_finalizer diagnostic_text_finalizer
#endif

#include <dlfcn.h>

/* The printer of SINK, a diagnostic finalizer's first argument, and the text
   that PRINTER holds so far.  */
#if BUILDING_GCC_MAJOR >= 15
#define printer_of(sink) ((sink).get_printer ())
#define printed_text(printer) (pp_buffer (printer)->m_obstack)
#else
#define printer_of(sink) ((sink)->printer)
#define printed_text(printer) (pp_buffer (printer)->obstack)
#endif

/* Whether gfortran steps through the array pointer DECL by its descriptor's
   span, which may exceed the size of an element.  */
inline bool
fortran_steps_by_span (tree decl)
{
  return DECL_P (decl) && DECL_LANG_FLAG_6 (decl);
}

/* BLOCK's last statement that is not a debug note, or null.  */
inline gimple *
last_stmt_of (basic_block block)
{
  return gsi_stmt (gsi_last_nondebug_bb (block));
}

/* The value whose assignment ends the storage of a variable of TYPE.  */
inline tree
build_end_of_life (tree type)
{
#if BUILDING_GCC_MAJOR >= 14
  return build_clobber (type, CLOBBER_STORAGE_END);
#else
  return build_clobber (type, CLOBBER_EOL);
#endif
}

/* Whether g++ copies a body for constant evaluation before it raises
   PLUGIN_PRE_GENERICIZE.  */
const bool SAVES_CONSTEXPR_FIRST = BUILDING_GCC_MAJOR < 16;

/* Its header needs a different list of others in each version.  */
void compute_fn_summary (cgraph_node *, bool early);

/* What f951 keeps to itself.  Its symbols are looked up when they are used,
   since the other compilers lack them.  */
namespace gfortran
{
/* gfc_linebuf.  */
struct line
{
  location_t location;
  void *file;
  line *next;
  int truncated;
  bool debug_emitted;
  uint32_t text[1];
};

template <typename type>
inline type *
symbol (const char *name)
{
  void *address = dlsym (RTLD_DEFAULT, name);
  gcc_assert (address);
  return reinterpret_cast<type *> (address);
}

/* Between loading and parsing, the locus is at the first line.  */
inline line *
first_line ()
{
  return symbol<line *> ("gfc_current_locus")[1];
}

inline bool
is_fixed_form ()
{
  return *symbol<int> ("gfc_current_form") == 1;
}

/* Search FOLDER first for modules and INCLUDE files, and for #include.  */
inline void
add_include_path (const char *folder)
{
  symbol<void (const char *, bool, bool, bool, bool)> (
      "_Z20gfc_add_include_pathPKcbbbb") (folder, true, true, false, false);
  symbol<void (char *, bool)> ("_Z24gfc_cpp_add_include_pathPcb") (
      xstrdup (folder), true);
}

inline void
clear_intrinsic_modules_paths ()
{
  *symbol<void *> ("intrinsic_modules_dirs") = NULL;
}

inline void
add_intrinsic_modules_path (const char *folder)
{
  symbol<void (const char *)> ("_Z30gfc_add_intrinsic_modules_pathPKc") (
      folder);
}

/* There is room for one for each of our own options, whose places go unused. */
inline void
preprocessor_option (opt_code code, const char *argument)
{
  symbol<int (size_t, const char *, int)> ("_Z21gfc_cpp_handle_optionmPKci") (
      code, argument, 1);
}

inline bool
preprocesses ()
{
  return symbol<bool ()> ("_Z15gfc_cpp_enabledv") ();
}

/* Preprocess standard input in place of the main file NAME.  */
inline void
read_standard_input_for (const char *name)
{
  *symbol<const char *> ("gfc_source_file") = "";
  if (!symbol<bool ()> ("_Z15gfc_cpp_makedepv") ())
    return;
  /* The rule for make that NAME itself would have given.  */
  std::string object = lbasename (name);
  object = object.substr (0, object.rfind ('.')) + ".o";
  symbol<void (const char *)> ("_Z18gfc_cpp_add_targetPKc") (object.c_str ());
  symbol<void (const char *, bool)> ("_Z15gfc_cpp_add_depPKcb") (name, false);
}

inline void
add_quote_include_path (char *folder)
{
  /* INC_QUOTE is 0.  */
  symbol<void (char *, int, int, bool)> ("_Z8add_pathPc12incpath_kindib") (
      folder, 0, 0, true);
}

/* The file NAME, from the folders that are searched for modules; or null.  */
inline FILE *
open_module_file (const char *name)
{
  return symbol<FILE *(const char *, bool, bool)> (
      "_Z22gfc_open_included_filePKcbb") (name, true, true);
}

/* The entry of NAME in the table of intrinsic functions, or null.  */
inline void **
find_intrinsic (const char *name)
{
  return symbol<void **(const char *)> ("_Z17gfc_find_functionPKc") (name);
}

/* The check that the intrinsic "allocated" makes of its argument.  */
inline bool (*allocated_check ()) (void *)
{
  return symbol<bool (void *)> ("_Z19gfc_check_allocatedP8gfc_expr");
}

inline bool
is_pointer (void *expression)
{
  symbol<void ()> ("_Z24gfc_push_suppress_errorsv") ();
  bool passes = symbol<bool (void *, void *)> (
      "_Z20gfc_check_associatedP8gfc_exprS0_") (expression, NULL);
  symbol<void ()> ("_Z23gfc_pop_suppress_errorsv") ();
  return passes;
}

inline bool
is_descriptor (tree type)
{
  return TYPE_LANG_FLAG_1 (type);
}

inline bool
is_associate_name (tree variable)
{
  return DECL_LANG_FLAG_7 (variable);
}
}

#if BUILDING_GCC_MAJOR >= 16
#include "diagnostics/file-cache.h"
using diagnostics::char_span;
#endif
#if BUILDING_GCC_MAJOR >= 14
#define location_get_source_line global_dc->get_file_cache ().get_source_line
#endif

#endif
