/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take lists of preprocessor tokens apart.  */

#ifndef ACCPLUG_FRONT_C_TOKENS_H
#define ACCPLUG_FRONT_C_TOKENS_H

#include "front/c-symbols.h"

typedef std::vector<cpp_token> token_list;

/* 1 for an opening bracket, -1 for a closing one, else 0.  */
int depth_change (const cpp_token &token);
/* The places of the tokens that are outside all brackets, or open one.  */
std::vector<size_t> outer_places (const token_list &tokens);
token_list slice (const token_list &tokens, size_t from, size_t to);
void append (token_list *tokens, const token_list &more);
bool is_wrapped (const token_list &tokens, cpp_ttype opener);
token_list without_parentheses (token_list tokens);
std::string spelling (const token_list &tokens);
/* Those of STATEMENT, which is one or a block of them, without their
   semicolons; none if it is anything else.  */
std::vector<token_list> expressions_of (const token_list &statement);

#endif
