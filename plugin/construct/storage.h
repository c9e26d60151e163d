/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the bytes of a variable or a section lie, in any language.  */

#ifndef ACCPLUG_CONSTRUCT_STORAGE_H
#define ACCPLUG_CONSTRUCT_STORAGE_H

#include "ir/construct.h"

/* GENERIC expressions, to be unshared and evaluated where the directive
   stands.  For an absent optional argument, or an allocatable or Fortran
   pointer with no data, BASE and ADDRESS are null and BYTES is zero.  */
struct storage
{
  tree base;         /* The address from which the program indexes.  */
  tree address;      /* The first byte named.  */
  tree bytes;        /* From ADDRESS to the last byte; null if not known.  */
  tree element_type; /* With every array dimension stripped.  */
  /* The lvalue that holds BASE, when the data lies behind a pointer, a
     reference or a descriptor; else null.  */
  tree pointer;
  tree descriptor; /* The lvalue of the Fortran descriptor, or null.  */
  bool is_array;
  bool has_extra_subscripts; /* More than it has dimensions.  */

  /* What POINTER is the first word of: itself, a descriptor, or the container
     of a polymorphic object.  */
  tree holder;
  tree element_bytes; /* Null if not known.  */
  /* Where the elements may have gaps between them: for each dimension, fastest
     first, a count and a stride in bytes that is not negative.  */
  std::vector<tree> strides;
  /* For a section through pointers, as in a[0:n][0:m] on T **, the members
     above describe the first array of pointers.  This has the offset and the
     bytes of the rows at each further level; null bytes are not known.  */
  std::vector<tree> rows;
};

/* A C pointer with no section is its own eight bytes.  A reference, a Fortran
   dummy, allocatable or pointer is the data behind it.  */
storage storage_of_operand (const operand &);
/* The same for a whole variable, the front end's own pointers included.  */
storage storage_of_variable (tree decl);

/* DECL's name as the user writes it.  */
const char *variable_name (tree decl);

#endif
