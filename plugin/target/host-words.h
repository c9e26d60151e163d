/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The host's own addresses, as numbers that device code can hold.

   A pointer in device code is translated for the device, and its data is
   copied.  These are not: they only go back to the host, or are compared.  Each
   function here appends a query to SEQUENCE, and returns a 64-bit integer.  */

#ifndef ACCPLUG_TARGET_HOST_WORDS_H
#define ACCPLUG_TARGET_HOST_WORDS_H

#include "gcc/words.h"

/* The value on the host of the constant ADDRESS.  */
tree append_host_address (gimple_seq *sequence, tree address);
/* The bits of POINTER, whose data device code does not touch.  */
tree append_handle (gimple_seq *sequence, tree pointer);
/* The word in the host's constants at the integer ADDRESS.  */
tree append_host_load (gimple_seq *sequence, tree address);
/* The answer to a QUESTION of abi-classes.h.  */
tree append_cast_answer (gimple_seq *sequence, tree question);

/* Whether device code hands the SSA name POINTER back to the host.  */
bool is_handed_back (tree pointer);

bool is_host_word_query (tree callee);
/* Append the answer of TARGET, or with 0 of the host, to the query CALL.  */
tree answer_host_word_query (gimple_seq *sequence, gcall *call,
                             unsigned target);

/* The addresses that this file's images need, in order.  */
const word_list &host_words_of_images ();

#endif
