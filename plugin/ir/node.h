/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build the GENERIC node that stands for a directive.

   A front end resolves each term of the parsed directive, and passes TERMS,
   with one tree for each, in order:

     TERM_OBJECT     what struct operand calls the object; null drops the item,
                     as for a named constant
     TERM_COMMON     a TREE_VEC of the block's variables
     TERM_INTEGER    an expression of any integer type
     TERM_CONSTANT   an INTEGER_CST
     TERM_CONDITION  an expression of boolean or integer type

   A node copies the directive's text and unshares the trees, so it stands
   alone.  Its tree code is OACC_DATA, whatever the directive.  */

#ifndef ACCPLUG_IR_NODE_H
#define ACCPLUG_IR_NODE_H

#include "gcc/compat.h"
#include "directives/directive.h"

/* The node of any directive but "loop" and "routine".  BODY is null for a
   standalone one.  For a combined construct this is the compute part, and BODY
   is the whole loop, whose own body node_build_loop wraps.  */
tree node_build (const directive *parsed, location_t location,
                 const vec<tree> &terms, tree body);

/* How many nested loops a loop directive or combined construct takes.  A bad
   collapse count gets an error here, and counts as 1.  */
unsigned node_loop_count (const directive *parsed, location_t location,
                          const vec<tree> &terms);

/* The node to put in place of BODY, the body of the loop at LOOP_LOCATION,
   which is DEPTH loops inside the outermost of the COUNT that PARSED takes.  */
tree node_build_loop (const directive *parsed, location_t location,
                      const vec<tree> &terms, tree body, unsigned depth,
                      unsigned count, location_t loop_location);

/* A term for the C pointer OBJECT that has LENGTH elements unless the directive
   says otherwise.  */
tree node_object_with_extent (tree object, tree length);

/* TEXT parsed, and kept until the compiler exits.  If it is wrong, null, after
   an error at LOCATION.  */
const directive *node_parse (const char *text, directive_language language,
                             location_t location);

#endif
