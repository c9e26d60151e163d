/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The front end for C and C++.

   c-pragma.cc takes each directive from the preprocessor, and c-marker.cc
   spells it as plain code for GCC's parser.  When a function is complete,
   c-body.cc and c-term.cc turn its markers into the nodes of ir/node.h.
   c-declaration.cc and c-routine.cc handle declare and routine.  */

#ifndef ACCPLUG_FRONT_C_FRONT_H
#define ACCPLUG_FRONT_C_FRONT_H

/* Does nothing unless this is cc1 or cc1plus.  */
void c_front_register ();

#endif
