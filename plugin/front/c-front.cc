/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hook the parts of the C and C++ front end into GCC.  */

#include "front/c-front.h"
#include "front/c-parts.h"
#include "gcc/own-files.h"

void
c_front_register ()
{
  if (!lang_GNU_C () && !lang_GNU_CXX ())
    return;
  /* Our openacc.h, ahead of GCC's own.  */
  add_path (xstrdup (plugin_file ("include")), INC_SYSTEM, true, false);
  c_pragma_register ();
  c_marker_register ();
  c_declaration_register ();
  c_routine_register ();
  c_body_register ();
}
