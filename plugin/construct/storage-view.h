/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An object as an array of any rank, before a section is taken from it.  This
   is all that storage.cc needs to know of a language.  */

#ifndef ACCPLUG_CONSTRUCT_STORAGE_VIEW_H
#define ACCPLUG_CONSTRUCT_STORAGE_VIEW_H

#include "gcc/descriptor.h"

/* Expressions of type ssizetype.  */
struct view_dimension
{
  tree lower;  /* The first index, as the user counts.  */
  tree extent; /* Null if not known.  */
  tree stride; /* In bytes.  */
};

struct view
{
  /* Null, or a condition that must hold before any other member is read.  */
  tree exists;
  tree base;
  tree element_type;
  tree element_bytes;                     /* Null if not known.  */
  std::vector<view_dimension> dimensions; /* Fastest first.  */
  bool strided; /* The strides may leave gaps, or be negative.  */
  tree pointer, descriptor, holder; /* As in struct storage.  */
};

/* Arithmetic in ssizetype.  The result is null if an operand is.  */
tree index_op (tree_code code, tree left, tree right);

/* The size of TYPE in ssizetype, or null.  */
tree type_bytes (tree type);

/* storage-fortran.cc.  With SUBSCRIPTED, a string is an array of characters. */
view fortran_view (tree object, bool subscripted);

/* Whether POINTER is not null.  */
tree is_set (tree pointer);

/* The variable or the component whose value OBJECT is.  */
tree declaration_of (tree object);

/* How gfortran represents a value of some type.  */
enum fortran_form
{
  FORTRAN_PLAIN,   /* In place.  */
  FORTRAN_ADDRESS, /* A pointer or a reference to it.  */
  FORTRAN_DESCRIPTOR,
  FORTRAN_CLASS /* A record of "_data", one of the two above, and "_vptr".  */
};

fortran_form fortran_form_of (tree type);
/* Whether OBJECT, a variable or a component, has the POINTER attribute, or is a
   polymorphic dummy, which looks the same.  */
bool is_fortran_pointer (tree object);
unsigned descriptor_rank (tree type);
tree descriptor_element_type (tree descriptor);
/* The lvalue "lbound", "ubound" or "stride" of a DIMENSION, from 0.  */
tree descriptor_bound (tree descriptor, unsigned dimension, const char *name);

/* The field beside FIELD that holds its deferred character length, or null.  */
tree length_field (tree field);

/* Where the deferred length of the strings of TYPE in OBJECT is kept, or
   null.  */
tree deferred_length_of (tree object, tree type);

#endif
