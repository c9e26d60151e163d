/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hook the Fortran front into f951: set up its search paths and macros, edit
   its lines before it parses them, and convert the markers afterwards.  */

#include "front/fortran-front.h"
#include "front/fortran-compiler.h"
#include "front/fortran-allocation.h"
#include "front/fortran-cuda.h"
#include "construct/data.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "gcc/own-files.h"

/* The sites keep its directives until the compiler exits.  */
static fortran_rewrite rewrite;
static std::vector<located_site> sites;
static void (*gfortran_parse_file) ();

/* Make our module and header the ones that are found, and not GCC's.  */
static void
put_include_folder_first ()
{
  const char *folder
      = plugin_file (flag_default_integer ? "include/integer8" : "include");
  gfortran::add_include_path (folder);
  gfortran::clear_intrinsic_modules_paths ();
  gfortran::add_intrinsic_modules_path (folder);
  for (unsigned index = 0; index < save_decoded_options_count; index++)
    {
      const cl_decoded_option &option = save_decoded_options[index];
      if (option.opt_index == OPT_fintrinsic_modules_path
          || option.opt_index == OPT_fintrinsic_modules_path_)
        gfortran::add_intrinsic_modules_path (option.arg);
    }
  gfortran::add_intrinsic_modules_path (plugin_file ("include/cuda"));
}

/* gfortran keeps each byte of a line in a wider character.  */
static char *
narrow (const gfortran::line *line)
{
  size_t length = 0;
  while (line->text[length])
    length++;
  char *text = XNEWVEC (char, length + 1);
  std::copy_n (line->text, length + 1, text);
  return text;
}

static void
widen (const char *text, gfortran::line *line)
{
  std::copy_n (reinterpret_cast<const unsigned char *> (text),
               strlen (text) + 1, line->text);
}

/* Put the new lines of REWRITE among LINES.  Those that they replace stay, but
   empty, since gfortran's notes of file changes point to them.  */
static void
splice_lines (const std::vector<gfortran::line *> &lines)
{
  for (size_t index = rewrite.line_count; index--;)
    {
      const fortran_line &wanted = rewrite.lines[index];
      gfortran::line *old = lines[wanted.replaces];
      auto *added = static_cast<gfortran::line *> (
          xcalloc (1, sizeof *old + strlen (wanted.text) * sizeof *old->text));
      widen (wanted.text, added);
      added->location = lines[wanted.blamed]->location;
      added->file = lines[wanted.blamed]->file;
      added->next = old->next;
      old->next = added;
      old->text[0] = 0;
      if (old->truncated && warn_line_truncation)
        warning_at (old->location, OPT_Wline_truncation, "line truncated");
      old->truncated = 0;
    }
}

static void
rewrite_source (void *, void *)
{
  bool fixed_form = gfortran::is_fixed_form ();
  std::vector<gfortran::line *> lines;
  std::vector<char *> texts;
  for (gfortran::line *line = gfortran::first_line (); line; line = line->next)
    {
      lines.push_back (line);
      texts.push_back (narrow (line));
      if (fortran_enable_conditional_line (texts.back (), "@acc", fixed_form)
          || (options.cuda
              && fortran_enable_conditional_line (texts.back (), "@cuf",
                                                  fixed_form)))
        widen (texts.back (), line);
    }
  auto locate = [&] (fortran_position position) {
    return linemap_position_for_loc_and_offset (
        line_table, lines[position.line]->location, position.column + 1);
  };

  fortran_source source = { texts.data (),
                            texts.size (),
                            fixed_form,
                            flag_openmp || flag_openmp_simd,
                            flag_openmp && options.openmp_target,
                            options.cuda };
  rewrite = fortran_rewrite_source (&source, &fortran_this_compiler,
                                    options.stdpar);
  for (size_t index = 0; index < rewrite.error_count; index++)
    error_at (locate (rewrite.errors[index].position), "%s",
              rewrite.errors[index].text);
  for (size_t index = 0; index < rewrite.site_count; index++)
    sites.push_back (
        { rewrite.sites[index], locate (rewrite.sites[index].position) });
  if (rewrite.is_unreadable)
    for (gfortran::line *line : lines)
      line->text[0] = 0;
  else
    splice_lines (lines);
  for (char *text : texts)
    free (text);
}

/* Declare the pointers of other files' modules that FUNCTIONS use, and that the
   rewriter flagged there.  */
static void
declare_used_pointers (const std::vector<tree> &functions)
{
  static const char flag[] = "omp declare target link";
  for (tree function : functions)
    for_each_tree (&DECL_SAVED_TREE (function), [] (tree *slot) {
      tree node = *slot;
      if (VAR_P (node) && DECL_EXTERNAL (node)
          && lookup_attribute (flag, DECL_ATTRIBUTES (node))

          && (POINTER_TYPE_P (TREE_TYPE (node))
              || gfortran::is_descriptor (TREE_TYPE (node))))
        {
          DECL_ATTRIBUTES (node)
              = remove_attribute (flag, DECL_ATTRIBUTES (node));
          declare_global ({ name_of (node), node, vNULL }, CLAUSE_CREATE,
                          DECL_SOURCE_LOCATION (node));
        }
      return !TYPE_P (node);
    });
}

/* gfortran gimplifies nothing until this has returned, so every routine and
   declare directive of the file is known by then.  */
static void
parse_file ()
{
  fortran_accept_allocated_pointers ();
  gfortran_parse_file ();
  if (seen_error ())
    return;

  std::vector<tree> functions;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (DECL_SAVED_TREE (node->decl))
      functions.push_back (node->decl);
  std::reverse (functions.begin (), functions.end ());

  fortran_find_procedures (functions);
  declare_used_pointers (functions);
  /* mark_addressable looks at the current function, and gfortran may have left
     none.  */
  struct function *current = cfun;
  if (!sites.empty ())
    for (tree function : functions)
      {
        set_cfun (DECL_STRUCT_FUNCTION (function));
        fortran_save_main_arrays (function);
        fortran_convert_markers (function, sites);
        fortran_copy_indices (function);
        fortran_nullify_private_pointers (function);
      }
  for (tree function : functions)
    if (cgraph_node::get (function))
      {
        set_cfun (DECL_STRUCT_FUNCTION (function));
        fortran_edit_cuda_calls (function, rewrite);
        fortran_forget_locals (function);
        fortran_edit_argument_copies (function);
      }
  fortran_record_other_routines (sites);
  fortran_assign_in_routines (functions);
  set_cfun (current);
}

static std::decay_t<decltype (diagnostic_finalizer (global_dc))>
    gfortran_finish_message;

/* An error in an item is followed by one about its marker, which would only
   puzzle the user.  */
template <typename sink_type, typename... rest>
static void
finish_message (sink_type sink, rest... arguments)
{
  pretty_printer *printer = printer_of (sink);
  obstack *text = printed_text (printer);
  if (errorcount > 1
      && memmem (obstack_base (text), obstack_object_size (text),
                 FORTRAN_MARKER_VALUE, strlen (FORTRAN_MARKER_VALUE)))
    {
      pp_destroy_prefix (printer);
      pp_clear_output_area (printer);
    }
  else
    gfortran_finish_message (sink, arguments...);
}

void
fortran_front_register ()
{
  if (!lang_GNU_Fortran ())
    return;
  put_include_folder_first ();
  fortran_set_up_preprocessor ();
  /* Directives written for nvfortran often pass column 132.  */
  if (!global_options_set.x_flag_free_line_length)
    flag_free_line_length = 0;
  /* nvfortran does not compare a call with an external procedure's
     definition.  */
  if (!global_options_set.x_flag_allow_argument_mismatch)
    flag_allow_argument_mismatch = 1;

  add_callback (PLUGIN_START_UNIT, rewrite_source);
  gfortran_finish_message = diagnostic_finalizer (global_dc);
  diagnostic_finalizer (global_dc) = finish_message;
  gfortran_parse_file = lang_hooks.parse_file;
  lang_hooks.parse_file = parse_file;
}
