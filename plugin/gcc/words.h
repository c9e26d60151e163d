/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build what the runtime's ABI is made of: arrays of eight-byte words, and
   calls that take them.  */

#ifndef ACCPLUG_GCC_WORDS_H
#define ACCPLUG_GCC_WORDS_H

#include "gcc/compat.h"

typedef std::vector<tree> word_list;

/* VALUE as a constant word.  */
tree word (HOST_WIDE_INT value);

/* The integer or pointer VALUE as a word; zero if VALUE is null.  */
tree to_word (tree value);

/* The address of a string constant that holds TEXT.  */
tree string_address (const char *text);

/* The three words of a struct accplug_site for LOCATION, which lies in FUNCTION
   or, if that is null, at file scope.  */
word_list site_words (location_t location, tree function);

void append_words (word_list *words, const word_list &more);

/* The address of a new static array that holds WORDS, each an integer constant,
   a constant address or null; a null pointer if there are none.  The array's
   assembler name starts with PREFIX.  */
tree constant_words (const char *prefix, const word_list &words);
tree writable_words (const char *prefix, const word_list &words);

/* A new uninitialised array of COUNT words in the current function.  */
tree local_words (const char *prefix, size_t count);

/* The lvalue ARRAY[INDEX].  */
tree word_at (tree array, size_t index);

/* A GENERIC call of the runtime's function NAME, which returns RESULT_TYPE.
   Each of ARGUMENTS passes as a pointer if it is one, else as a word.  */
tree runtime_call (location_t location, const char *name,
                   const word_list &arguments,
                   tree result_type = void_type_node);

#endif
