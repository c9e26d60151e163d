/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Containers that know their own size: Fortran descriptors and C++ vectors,
   recognised from their types alone.  */

#ifndef ACCPLUG_GCC_DESCRIPTOR_H
#define ACCPLUG_GCC_DESCRIPTOR_H

#include "gcc/compat.h"

/* The field of the record TYPE that is called NAME, or null.  */
tree field_named (tree type, const char *name);

/* The lvalue RECORD.FIELD.  */
tree field_of (tree record, tree field);

/* The member NAME of the record OBJECT, or null.  */
tree member (tree object, const char *name);
bool is_descriptor (tree type);
/* Whether REF is a part of a descriptor.  */
bool in_descriptor (tree ref);

/* The bytes that a stride of 1 stands for in DESCRIPTOR.  */
tree descriptor_span (tree descriptor);

/* If POINTER is a container's pointer to its elements, store their bytes,
   counted from it, as expressions on the container's other members.  */
bool container_extent (tree pointer, tree *low, tree *high);

bool contains_pointer (tree type);

/* Whether OBJECT is the table of a Fortran type's bindings.  */
bool is_fortran_table (tree object);
/* Whether FIELD points to the table of its object's class or type.  */
bool is_table_pointer (tree field);

/* Whether TYPE points to a FILE or an ostream, which only the host touches.  */
bool is_stream (tree type);

/* The offsets of the data pointers in TYPE, and whether each is the start of a
   descriptor.  A long array gives only its first few hundred.  */
std::map<HOST_WIDE_INT, bool> pointers_in_type (tree type);

/* REF with each constant in place of its variable index into a short array
   that is a member; or REF alone, if it has no such index.  */
std::vector<tree> each_element_of (tree ref);

/* Whether TYPE is a number's, and cannot stand for the bytes of other data.  */
bool is_plain_number (tree type);

/* Whether VARIABLE's value is known, and holds no address of data that may
   change.  */
bool is_carried_constant (tree variable);

/* Whether REF selects a member that is called NAME.  */
bool is_member (tree ref, const char *name);

/* Whether VALUE is loaded from such a member.  */
bool is_load_of (tree value, const char *name);

#endif
