/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose a GPU's instructions for divisions.  */

#ifndef ACCPLUG_TARGET_DIVISION_H
#define ACCPLUG_TARGET_DIVISION_H

/* The attribute of a kernel whose iterations have no loops of their own, and so
   mostly wait for memory.  */
#define STREAMING_ATTRIBUTE "accplug streaming"

/* Rewrite those of cfun.  */
void choose_divisions ();

#endif
