/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A cursor over a directive's text: words, punctuation and balanced spans.  */

#ifndef ACCPLUG_DIRECTIVES_SCAN_H
#define ACCPLUG_DIRECTIVES_SCAN_H

#include "directives/directive.h"

struct scanner
{
  const char *at;
  enum directive_language language;
};

/* Null if TEXT's brackets and quotes pair up within the limit of nesting, else
   what is wrong, with its place in *WHERE.  All else here relies on this.  */
const char *scan_check_balance (const char *text,
                                enum directive_language language,
                                const char **where);

/* Remove the blanks outside strings, as fixed form asks.  */
void scan_remove_blanks (char *text);

/* Skip blanks, and return the next character without taking it.  */
char scan_peek (struct scanner *scanner);

/* Take CHARACTER if it is next.  */
bool scan_take (struct scanner *scanner, char character);

/* The length of the identifier at TEXT.  */
size_t scan_name_length (const char *text);

/* The end of KEYWORD if it is next, in any letter case, else null.  */
const char *scan_keyword_end (struct scanner *scanner, const char *keyword);

/* Take "KEYWORD:" if it is next.  */
bool scan_take_label (struct scanner *scanner, const char *keyword);

/* The end of the expression that starts here: the first of STOPS outside
   brackets, or the bracket that closes the enclosing one.  */
const char *scan_span_end (const struct scanner *scanner, const char *stops);

#endif
