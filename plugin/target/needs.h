/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What device code reaches outside itself: globals, and other files' routines.
   The runtime reads this from a struct accplug_routine.  */

#ifndef ACCPLUG_TARGET_NEEDS_H
#define ACCPLUG_TARGET_NEEDS_H

#include "gcc/words.h"

struct global_use
{
  tree decl;
  bool is_written;
  /* The offsets of the pointers in it that are followed, and whether their
     targets may be written.  */
  std::map<HOST_WIDE_INT, bool> followed;
};

struct needs
{
  std::map<unsigned, global_use> globals; /* By slot.  */
  word_list constraints
      = { NULL_TREE, NULL_TREE }; /* See constraint_list::words.  */
  std::set<std::string> imports;  /* Symbol names.  */
};

void needs_merge (needs *into, const needs &more);

/* The host symbol of the routine NAME.  */
tree routine_symbol (const std::string &name);

/* Let this file's VARIABLE stand for that symbol.  */
void set_routine_symbol (const std::string &name, tree variable);

/* Device code calls CALLEE, of another file.  It need not have device code if
   all its calls are at an OPTIONAL_CALL.  Return whether that holds so far.  */
bool note_import (tree callee, location_t optional_call);

/* Return the address of a struct accplug_routine for WANTED, by the code of
   CALLER in IMAGE.  With EXPORTED, it is CALLER's host symbol.  */
tree needs_describe (const needs &wanted, tree caller, tree image,
                     bool exported);

/* Say whether the program may lack DECL, which another file defines.  */
void set_weak (tree decl, bool is_weak);

/* Give COPY the linkage of the function ORIGINAL.  */
void copy_linkage (tree copy, tree original);

/* Keep VARIABLE, though nothing refers to it.  */
void preserve_variable (tree variable);
/* Also put it in SECTION, with no gap after the words that are there.  */
void place_in_section (tree variable, const char *section);

/* The address NAME, which the linker defines at one end of a section if it
   keeps that.  */
tree section_bound (const char *name);

#endif
